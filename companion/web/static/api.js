// Requests to the board.

import { addressOf } from "./link.js";
import { holdTrouble, releaseTrouble, showTrouble } from "./panel.js";
import { confirmedFrame, timeLimit } from "./socket.js";
import { say } from "./words.js";

const ANSWER_MS = 10_000;
export const REFUSED_BY_THE_TABLE = 409;
const WAS_BEHIND = 412;
const SAYS_WHY = [400, 403, 404, REFUSED_BY_THE_TABLE, 503];
/** @type {Record<number, string | undefined>} */
const REASONS = { 401: "pair_again", [WAS_BEHIND]: "was_behind" };

/** @type {(route: string, options?: RequestInit) => Promise<Answer<any>>} */
export async function request(route, options) {
  const response = await fetch(addressOf(`api/${route}`), options).catch(() => null);
  if (!response) return { ok: false, reason: say("not_running") };
  const { ok, status } = response;
  const body = await response.json().catch(() => null);
  if (ok && body) return { ok, body };
  if (SAYS_WHY.includes(status) && body)
    return { ok: false, status, reason: body.error, field: body.field };
  return { ok: false, status, reason: say(REASONS[status] ?? "not_running") };
}

/** @type {<R extends keyof Gets>(route: R, query?: string) => Promise<Answer<Gets[R]>>} */
export const get = (route, query = "") => request(route + query);

/** @type {(body: object, headers?: Record<string, string>) => RequestInit} */
export const posting = (body, headers) => ({
  method: "POST",
  headers: { "Content-Type": "application/json", ...headers },
  body: JSON.stringify(body),
});

/** @type {<R extends keyof Posts>(route: R, body: Posts[R]) => Promise<Answer<State>>} */
export const post = (route, body) => request(route, posting(body));

/** @type {{last: Promise<State | null>}} */
let queue = { last: Promise.resolve(null) };

/** Forgets the actions not yet sent, which were meant for a board that may have moved on. */
export function dropActions() {
  queue = { last: Promise.resolve(null) };
}

/**
 * Posts a player's action after all the earlier ones, and shows any failure.
 * It says which frame was showing, so that the board can refuse an action on an old one.
 * @type {<R extends keyof Posts>(route: R, body: Posts[R]) => Promise<State | null>}
 */
export function send(route, body) {
  const joined = queue;
  releaseTrouble();
  queue.last = queue.last.then(async () => {
    const frame = joined === queue ? await confirmedFrame() : null;
    if (frame === null) return null;
    const options = posting(body, { "Frame-Seen": String(frame) });
    const answer = await request(route, { ...options, signal: timeLimit(ANSWER_MS) });
    if (answer.ok) return answer.body;
    // The table announces its own refusals.
    if (answer.status === REFUSED_BY_THE_TABLE || joined !== queue) return null;
    dropActions();
    showTrouble(answer.reason);
    if (answer.status === WAS_BEHIND) holdTrouble(answer.reason);
    return null;
  });
  return queue.last;
}

/** @type {(button: string, seat?: number) => void} */
export const press = (button, seat) => send("press", { button, seat: seat ?? "up" });
