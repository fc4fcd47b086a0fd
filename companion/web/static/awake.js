// Keeps the screen on while a game is played.

import { make } from "./dom.js";

const PHASES_AT_REST = ["lobby", "asleep"];
/** Safari lets the screen sleep under a video that loops, so this one is wound back instead. */
const REWIND_AT_SECONDS = 2;

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
/** @type {HTMLVideoElement | undefined} */
let video;

/** @param {State | undefined} state None while the board is out of reach. */
export function keepAwake(state) {
  isWanted = state !== undefined && !PHASES_AT_REST.includes(state.phase);
  update();
}

function update() {
  const isOn = isWanted && !document.hidden;
  if (isOn && !lock) {
    lock = requestLock();
  } else if (!isOn) {
    lock?.then((sentinel) => sentinel?.release());
    lock = null;
    video?.pause();
  }
  lock?.then((sentinel) => {
    if (!sentinel && lock) playVideo();
  });
}

/** Null on plain HTTP, in an older browser, and wherever it is refused. */
async function requestLock() {
  return (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
}

/** Browsers stay awake for a video with a sound track, though this one is black and silent. */
function playVideo() {
  video ??= addVideo();
  // It is refused until the page has been touched, and the next touch tries again.
  if (video.paused) video.play().catch(() => null);
}

function addVideo() {
  const src = "static/awake.mp4";
  const added = make("video", { id: "awake", src, playsInline: true, ariaHidden: "true" });
  added.disableRemotePlayback = true;
  added.ontimeupdate = () => {
    if (added.currentTime > REWIND_AT_SECONDS) added.currentTime = 0;
  };
  return document.body.appendChild(added);
}

document.addEventListener("visibilitychange", update);
for (const touch of ["click", "pointerup", "keydown"]) addEventListener(touch, update);
