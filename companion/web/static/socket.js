// The socket that the board pushes frames down, and why it is gone when it is.

import { addressOf } from "./link.js";
import { say } from "./words.js";

const LINK_ENDED = 1008;
const RETRY_MS = 700;
const REFUSED_RETRY_MS = 2500;
/** The board sends two frames a second or more, and Wi-Fi can drop them without closing anything. */
const SILENCE_MS = 3500;
const SILENCE_ON_WAKING_MS = 600;
/** @type {Record<number, string | undefined>} */
const REFUSALS = { 401: "pair_again", 503: "too_many" };

/** @type {{socket: WebSocket, at: number} | null} */
let live = null;
/** A simulator that ends its links stops listening too, and cannot be asked why. */
let hasEnded = false;
/** @type {((isLive: boolean) => void)[]} */
const waiting = [];

/**
 * Safari has `AbortSignal.timeout` only from version 16.
 * @param {number} ms
 */
export function timeLimit(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** @param {boolean} isLive */
function answerWaiting(isLive) {
  for (const resolve of waiting.splice(0)) resolve(isLive);
}

/**
 * The board's time of the frame that shows now, given only once the board is heard from again.
 * @returns {Promise<number | null>} Null if the board is out of reach.
 */
export async function confirmedFrame() {
  if (!live) return null;
  const { socket, at } = live;
  socket.send("");
  return (await new Promise((resolve) => waiting.push(resolve))) ? at : null;
}

/** @type {(onMessage: (message: Message) => void, onLost: (reason: string) => void) => void} */
export function connect(onMessage, onLost) {
  const socket = new WebSocket(addressOf("live").replace(/^http/, "ws"));
  let watchdog = setTimeout(giveUp, SILENCE_MS);

  /** @param {number} ms */
  function expectFrameWithin(ms) {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, ms);
  }

  function drop() {
    clearTimeout(watchdog);
    socket.onmessage = socket.onclose = document.onvisibilitychange = live = null;
    socket.close();
    answerWaiting(false);
  }

  function giveUp() {
    drop();
    onLost(say(hasEnded ? "pair_again" : "not_running"));
    connect(onMessage, onLost);
  }

  /** So that the others see that a phone has been put away. */
  const sayIfHidden = () => socket.send(document.hidden ? "hidden" : "");

  socket.onopen = sayIfHidden;
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    live = { socket, at: message.at };
    hasEnded = false;
    expectFrameWithin(SILENCE_MS);
    answerWaiting(true);
    onMessage(message);
  };
  socket.onclose = async ({ code }) => {
    if (code === LINK_ENDED) hasEnded = true;
    drop();
    // A browser hides why a socket was refused, but the same address tells a plain request.
    const signal = timeLimit(SILENCE_MS);
    const response = await fetch(addressOf("live"), { signal }).catch(() => null);
    const refusal = hasEnded && !response ? "pair_again" : response && REFUSALS[response.status];
    onLost(say(refusal ?? "not_running"));
    setTimeout(() => connect(onMessage, onLost), refusal ? REFUSED_RETRY_MS : RETRY_MS);
  };
  // A sleeping tab's timers stand still, so the watchdog does not know how long it has been.
  document.onvisibilitychange = () => {
    if (!live) return;
    sayIfHidden();
    if (!document.hidden) expectFrameWithin(SILENCE_ON_WAKING_MS);
  };
}
