// The board from below, for taping its pixels: left and right have changed places.

import { send } from "../api.js";
import { byId } from "../dom.js";
import { say } from "../words.js";
import { add, addLabel, fitLabel, reset } from "./svg.js";

/** A copy of the hardware has a rim already. */
const ROOM_FOR_WORDS = 1.3;

/** @type {(underside: Underside | undefined, build: Build) => void} */
export function showUnderside(underside, build) {
  const svg = byId("underside");
  document.body.classList.toggle("is-taping", Boolean(underside));
  const edge = build.edge + (build.as_board ? 0 : ROOM_FOR_WORDS);
  reset(svg, { ...build, edge });
  byId("leds").style.setProperty("--underside-scale", String(build.edge / edge));
  if (!underside) return;
  const places = { ...build.holes, ...(build.has_die ? build.pips : {}) };
  /** @type {(hole: string) => Point} */
  const at = (hole) => [-places[hole][0], places[hole][1]];

  add(svg, "rect", { x: -edge, y: -edge, width: 2 * edge, height: 2 * edge, rx: 0.5 });
  /** @type {(key: string, y: number, size: number) => void} */
  const addWords = (key, y, size) =>
    fitLabel(addLabel(svg, "", [0, y], size), say(key), (2 * edge - 1) / size);
  addWords("underside", 1.1 - edge, 1.2);
  addWords("your_side", edge - 1, 0.9);
  add(svg, "polyline", { points: [...underside.taped, underside.hole].map(at).join(" ") });
  for (const hole of Object.keys(places)) {
    const [cx, cy] = at(hole);
    const circle = add(svg, "circle", { cx, cy, r: hole in build.pips ? 0.24 : 0.36 });
    circle.dataset.hole = hole;
    circle.onclick = () => send("point", { hole });
  }
  const [cx, cy] = at(underside.hole);
  const sight = `M${-edge} ${cy}H${edge}M${cx} ${2 - edge}V${edge - 2}`;
  add(svg, "path", { d: sight, class: "ring", opacity: 0.3 });
  add(svg, "circle", { cx, cy, r: 0.62, class: "ring" });
}
