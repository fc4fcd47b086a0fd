// The board itself: everything that never moves.

import { DIE } from "../state.js";
import { say } from "../words.js";
import { add, addMarkLabel, reset, rotated, shade } from "./svg.js";

const CAPTION_SIZE = 0.34;

/** @type {(svg: SVGSVGElement, build: Build) => void} */
export function drawBoard(svg, build) {
  reset(svg, build);
  drawSlab(svg, build);
  const track = build.track.map((hole) => build.holes[hole]);
  add(svg, "polygon", { points: track.join(" "), class: "track" });
  for (const seat of build.seats) drawSeat(svg, build, seat);
  for (const star of build.stars) drawStar(svg, build.holes[star], 5);
  if (build.stars.length) drawStar(svg, build.holes.C, 8);
  for (const { at, path } of build.as_board ? build.icons : []) {
    add(svg, "path", { d: path, class: "engraved", transform: `translate(${at})` });
  }
  if (build.has_die || !build.as_board) drawDie(svg, build);
  for (const [hole, [cx, cy]] of Object.entries(build.holes)) {
    add(svg, "circle", { cx, cy: cy + 0.035, r: 0.375, fill: "#d9a766", opacity: 0.42 });
    add(svg, "circle", { cx, cy, r: 0.365, fill: "url(#cup)", "data-cup": hole });
  }
}

/** @type {(svg: Element, build: Build) => void} */
function drawSlab(svg, build) {
  /** @param {number} inset */
  const outline = (inset) => {
    const half = build.wood.half_width - inset;
    const rx = build.wood.corner_radius - inset;
    return { x: -half, y: -half, width: 2 * half, height: 2 * half, rx };
  };
  const edge = outline(0);
  add(svg, "rect", { ...edge, transform: "translate(0 .3)", opacity: 0.65, filter: "url(#soft)" });
  add(svg, "rect", { ...edge, transform: "translate(0 .13)", fill: "#2a160a" });
  add(svg, "rect", { ...edge, fill: "#59361d", filter: "url(#grain)" });
  add(svg, "rect", { ...edge, fill: "url(#sheen)", stroke: "#c9955755", "stroke-width": 0.06 });
  add(svg, "rect", {
    ...outline(build.as_board ? 0.26 : 0.16),
    class: "engraved",
    "stroke-opacity": 0.55,
  });
}

/** @type {(svg: Element, build: Build, seat: BoardSeat) => void} */
function drawSeat(svg, build, seat) {
  const [base, home] = [seat.base, seat.home].map((row) => row.map((hole) => build.holes[hole]));
  for (const row of [base, home]) {
    // Joining each hole to every other covers a Base in pairs, as well as a row.
    const d = row.flatMap((from, index) => row.slice(index + 1).map((to) => `M${from}L${to}`));
    const line = { d: d.join(""), "stroke-linecap": "round" };
    const stroke = shade(seat.colour, -0.2);
    add(svg, "path", { ...line, stroke, "stroke-width": 1.02, opacity: 0.6 });
    add(svg, "path", { ...line, stroke: "#241307", "stroke-width": 0.9, opacity: 0.85 });
  }
  const [cx, cy] = build.holes[seat.start];
  add(svg, "circle", { cx, cy, r: 0.47, stroke: shade(seat.colour, -0.1), class: "start" });
  if (build.arrow) {
    const { at, angle, length } = build.arrow;
    const d = `M${-length / 2} 0h${length}m-.2 -.15l.2 .15l-.2 .15`;
    const transform = `rotate(${seat.angle}) translate(${at}) rotate(${angle})`;
    add(svg, "path", { d, transform, class: "engraved" });
  }
  const captions = add(svg, "g", { class: "caption" });
  for (const [word, mark] of Object.entries({ home: seat.home_word, base: build.base_word })) {
    if (mark) addMarkLabel(captions, say(word), mark, seat.angle, CAPTION_SIZE);
  }
}

/** @type {(svg: Element, at: Point, points: number) => void} */
function drawStar(svg, [x, y], points) {
  const corners = Array.from({ length: 2 * points }, (_, index) =>
    rotated([0, index % 2 ? -0.42 : -0.74], (180 * index) / points),
  );
  const facing = (Math.atan2(y, x) * 180) / Math.PI - 90;
  const transform = `translate(${x} ${y}) rotate(${facing})`;
  add(svg, "polygon", { points: corners.join(" "), transform, fill: "#d6ab62", opacity: 0.55 });
}

/** @type {(svg: Element, build: Build) => void} */
function drawDie(svg, build) {
  const { pips } = build;
  const [x, y] = pips[DIE];
  const half = build.die_half_width;
  const square = { x: x - half, y: y - half, width: 2 * half, height: 2 * half };
  add(svg, "rect", { ...square, rx: 0.34, class: "die" });
  for (const [pip, [cx, cy]] of Object.entries(pips)) {
    add(svg, "circle", { cx, cy, r: 0.2, fill: "#1b130f", "data-cup": pip });
  }
}
