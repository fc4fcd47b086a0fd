// A board with some of its holes numbered, to show how they are counted.

import { drawBoard } from "./board.js";
import { add, addLabel, shade } from "./svg.js";

/** @type {(svg: SVGSVGElement, build: Build, counted: Counted) => void} */
export function drawCounting(svg, build, { from, holes }) {
  drawBoard(svg, build);
  if (from !== null) {
    const [cx, cy] = build.holes[from];
    add(svg, "circle", { cx, cy, r: 0.62, class: "count-from" });
  }
  holes.forEach((hole, index) => {
    const [cx, cy] = build.holes[hole];
    const counted = add(svg, "g", { class: "counted" });
    const owner = build.seats.find(({ start }) => start === hole);
    add(counted, "circle", { cx, cy, r: 0.5, stroke: owner ? shade(owner.colour) : "none" });
    addLabel(counted, String(index + 1), [cx, cy], 0.68);
  });
}
