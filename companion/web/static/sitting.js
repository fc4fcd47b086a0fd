// The strip that shows during puzzles: the level, the stars won, and the way out.

import { byId, setText } from "./dom.js";
import { say } from "./words.js";

const MOST_STARS = 5;

export function showSitting(puzzle) {
  byId("sitting").hidden = !puzzle;
  if (!puzzle) return;
  const { stars } = puzzle;
  setText(byId("sitting-level"), say("puzzles_level", puzzle));
  setText(byId("sitting-stars"), stars > MOST_STARS ? `★ ${stars}` : "★".repeat(stars));
  byId("sitting-stars").ariaLabel = say("puzzles_stars", puzzle);
}
