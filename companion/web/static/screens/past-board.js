// A picture of a past game on its own board, with arrows for its moves.

import { drawBoard } from "../drawing/board.js";
import { add, shade } from "../drawing/svg.js";
import { addSymbol } from "../drawing/symbols.js";

const MARBLE_RADIUS = 0.42;

export class PastBoard {
  /** @param {Element} parent @param {PastGame} game @param {Build} build */
  constructor(parent, game, build) {
    this.moments = game.moments;
    this.board = { ...build, ...game.board, as_board: false };
    this.svg = add(parent, "svg", { class: "past-board", "aria-hidden": true });
    drawBoard(this.svg, this.board);
    this.pieces = add(this.svg, "g");
  }

  /**
   * The marbles after a step, and the move that it made.
   * @param {number} step
   */
  showStep(step) {
    const { marbles, path } = this.moments[step];
    this.show(marbles, { made: path });
  }

  /**
   * The marbles before the choice, and both moves.
   * @param {TurningPoint} point
   */
  showTurningPoint({ step, better }) {
    const { moments } = this;
    this.show(moments[step - 1].marbles, { worse: moments[step].path, better });
  }

  /** @type {(marbles: Record<string, number>, arrows: Record<string, string[]>) => void} */
  show(marbles, arrows) {
    const { pieces, board } = this;
    pieces.replaceChildren();
    for (const [kind, path] of Object.entries(arrows)) this.addArrow(kind, path);
    for (const [hole, seat] of Object.entries(marbles)) {
      const [cx, cy] = board.holes[hole];
      const fill = shade(board.seats[seat].colour);
      add(pieces, "circle", { cx, cy, r: MARBLE_RADIUS, fill, class: "past-marble" });
      add(pieces, "circle", { cx: cx - 0.13, cy: cy - 0.15, r: 0.12, fill: "#fff", opacity: 0.6 });
      addSymbol(pieces, board, seat, 0.28, [cx, cy]);
    }
  }

  /** @type {(kind: string, path: string[]) => void} */
  addArrow(kind, path) {
    if (path.length < 2) return;
    const points = path.map((hole) => this.board.holes[hole]);
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
    const arrow = add(this.pieces, "g", { class: `past-move ${kind}` });
    add(arrow, "polyline", { points: points.join(" ") });
    const transform = `translate(${x} ${y}) rotate(${angle})`;
    add(arrow, "path", { d: "M-1.05 -.5L-.45 0L-1.05 .5", transform });
    add(arrow, "circle", { cx: x, cy: y, r: MARBLE_RADIUS + 0.08 });
  }
}
