// The pieces that the first screen's views share.

import { ignoringSecondClick, make } from "../dom.js";
import { nameTag } from "../drawing/symbols.js";
import { say } from "../words.js";

/** @type {(name: string, action: () => void, ...children: Child[]) => HTMLButtonElement} */
export const button = (name, action, ...children) =>
  make("button", { name, type: "button", onclick: ignoringSecondClick(action) }, ...children);

/** @param {Child[]} children The focus comes here when a view opens. */
export const title = (...children) => make("h2", { tabIndex: -1 }, ...children);

/** @type {(state: State, build: Build) => HTMLElement[]} */
export const seatedTags = (state, build) =>
  state.players.flatMap((player, seat) => {
    if (!player) return [];
    const tag = nameTag(build, seat, state.names[seat]);
    if (player.computer) tag.append(make("small", {}, say("computer")));
    return [make("li", {}, tag)];
  });

/**
 * One of a few options, as a row of wide buttons.
 * @type {(name: string, label: string, options: [value: string, ...Child[]][]) => HTMLElement}
 */
export function radioRow(name, label, options) {
  const labels = options.map(([value, ...children]) =>
    make("label", {}, make("input", { type: "radio", name, value }), make("span", {}, ...children)),
  );
  return make("div", { className: "radios", role: "radiogroup", ariaLabel: label }, ...labels);
}

/** @type {(row: HTMLElement, value: string | null | undefined) => void} */
export function checkRadio(row, value) {
  for (const radio of row.querySelectorAll("input")) radio.checked = radio.value === value;
}

/** @param {HTMLElement} row */
export const checkedRadio = (row) =>
  [...row.querySelectorAll("input")].find((radio) => radio.checked)?.value ?? "";
