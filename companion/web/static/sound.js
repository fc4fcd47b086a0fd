// The board's tones and words, played by the browser.

/** @type {AudioContext} */
let audio;
/** @type {OscillatorNode | undefined} */
let sounding;
/** @type {AbortController | undefined} */
let saying;

/** @type {(tune: Tune, words: string | null, speech: Speech, language: string) => void} */
export function play(tune, words, speech, language) {
  // Browsers refuse to make a sound until the page has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (tune.length) playTune(tune, speech.volume);
  if (words !== null) speak(speech, language);
}

/** @type {(tune: Tune, volume: number) => void} */
function playTune(tune, volume) {
  sounding?.stop();
  sounding = new OscillatorNode(audio, { type: "triangle" });
  const level = new GainNode(audio, { gain: 0.16 * volume });
  let at = audio.currentTime;
  for (const [hertz, seconds] of tune) {
    sounding.frequency.setValueAtTime(hertz, at);
    at += seconds;
  }
  level.gain.setTargetAtTime(0, at - 0.01, 0.012);
  sounding.connect(level).connect(audio.destination);
  sounding.start();
  sounding.stop(at + 0.08);
}

/** @type {(speech: Speech, language: string) => Promise<void>} */
async function speak({ passages, volume }, language) {
  saying?.abort();
  window.speechSynthesis?.cancel();
  saying = new AbortController();
  const { signal } = saying;
  for (const { words, wav } of passages) {
    if (signal.aborted) return;
    await (wav ? playClips(wav, signal) : readAloud(words, language, volume));
  }
}

/** @type {(wav: string, signal: AbortSignal) => Promise<void>} */
async function playClips(wav, signal) {
  const bytes = Uint8Array.from(atob(wav), (letter) => letter.charCodeAt(0));
  const buffer = await audio.decodeAudioData(bytes.buffer);
  if (signal.aborted) return;
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
  signal.addEventListener("abort", () => source.stop());
  await new Promise((ended) => source.addEventListener("ended", ended));
}

/** @type {(words: string, language: string, volume: number) => Promise<void>} */
async function readAloud(words, language, volume) {
  // Some of a browser's voices would send the words to a server.
  const all = window.speechSynthesis?.getVoices() ?? [];
  const voices = all.filter((voice) => voice.localService && voice.lang.startsWith(language));
  if (!voices.length) return;
  const voice = voices.find((candidate) => candidate.default) ?? voices[0];
  await new Promise((ended) => {
    const settings = { voice, lang: voice.lang, volume, onend: ended, onerror: ended };
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), settings));
  });
}

/** Safari starts a page's sound only during a touch, and stops it again when the screen sleeps. */
function startAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

for (const touch of ["click", "pointerup", "keydown"]) addEventListener(touch, startAudio);
window.speechSynthesis?.getVoices(); // The first call only starts loading them.

// An iPhone starts its sound only during a touch, and stops it again whenever it sleeps.
addEventListener("touchend", () => {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
});
