// The board as one seat sees it.

import { rotated } from "./svg.js";

/**
 * Only the places turn, so whatever is drawn at them stays upright. Every seat's side is alike,
 * so the die has room where it is.
 * @type {(build: Build, seat: number | null) => Build}
 */
export function turnedTo(build, seat) {
  const own = seat === null ? undefined : build.seats[seat];
  if (!own || build.as_board) return build;
  const holes = Object.entries(build.holes).map(([hole, at]) => [hole, rotated(at, -own.angle)]);
  const seats = build.seats.map((each) => ({ ...each, angle: each.angle - own.angle }));
  return { ...build, holes: Object.fromEntries(holes), seats };
}
