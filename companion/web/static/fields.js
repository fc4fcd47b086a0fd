// What every form does: Enter moves on from a name, and an error marks its field.

import { make } from "./dom.js";

/**
 * Finds a known person by a name, near enough to the board's own rule, which has the last word.
 * @type {(people: KnownPerson[], name: string) => KnownPerson | undefined}
 */
export const personNamed = (people, name) => people.find((each) => isSameName(each.name, name));

/** @type {(a: string, b: string) => boolean} */
export const isSameName = (a, b) => nameKey(a) === nameKey(b);

/** @param {string} name */
function nameKey(name) {
  const visible = name.normalize("NFKD").replace(/\p{Cf}/gu, "");
  return visible.replaceAll("’", "'").toUpperCase().trim().replace(/\s+/g, " ");
}

/** @type {(seat: number, label: string) => HTMLInputElement} */
export function nameField(seat, label) {
  const input = make("input", { className: "name", ariaLabel: label, autocomplete: "off" });
  input.dataset.field = `seats.${seat}.name`;
  input.enterKeyHint = "next";
  input.autocapitalize = "words";
  input.spellcheck = false;
  return input;
}

/**
 * Enter in a name goes to the next one. From the last, or one left empty, it goes to `after`.
 * @type {(form: HTMLElement, after: HTMLElement) => void}
 */
export function moveOnWithEnter(form, after) {
  form.addEventListener("keydown", (event) => {
    const names = [...form.querySelectorAll("input")].filter((each) => each.matches(".name"));
    const index = names.indexOf(/** @type {HTMLInputElement} */ (event.target));
    if (event.key !== "Enter" || event.isComposing || index < 0) return;
    event.preventDefault();
    const next = names[index].value.trim() ? names[index + 1] : undefined;
    (next ?? after).focus();
    next?.select();
  });
}

/**
 * Shows why the board refused a form. The field at fault is marked until it is changed.
 * @type {(form: HTMLElement, message: HTMLElement, failure: Failure) => void}
 */
export function showFormError(form, message, { reason, field }) {
  message.textContent = reason;
  for (const marked of form.querySelectorAll("[aria-invalid]")) unmark(marked);
  const atFault = form.querySelector(`[data-field="${field}"]`);
  if (!(atFault instanceof HTMLElement)) return;
  atFault.setAttribute("aria-invalid", "true");
  atFault.setAttribute("aria-describedby", message.id);
  const clear = () => {
    unmark(atFault);
    message.textContent = "";
  };
  atFault.addEventListener("input", clear, { once: true });
  atFault.closest("details")?.setAttribute("open", "");
  (atFault.querySelector("input") ?? atFault).focus();
  atFault.scrollIntoView({ block: "center" });
}

/** @param {Element} field */
function unmark(field) {
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
}
