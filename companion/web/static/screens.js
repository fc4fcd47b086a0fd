// The screens beside the game. Each is a module and a style sheet in screens/, loaded at first use.

import { byId, findAll, make, setText } from "./dom.js";
import { latest } from "./state.js";
import { say } from "./words.js";

export const SCREENS = ["games", "players", "puzzles"];

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();
/** @type {ScreenContext | null} */
let current = null;
/** @type {Element | null} */
let opener = null;

/** What a screen's `open(root, screen)` is given. It does nothing once the screen has closed. */
export class ScreenContext {
  onState = () => {};
  onRename = () => {};
  onWin = () => {};
  /** @type {(() => void)[]} */
  closers = [];

  /** @param {string} name @param {ScreenQuery} query @param {Build} build */
  constructor(name, query, build) {
    this.name = name;
    this.query = query;
    this.build = build;
  }

  get isOpen() {
    return current === this;
  }

  /**
   * Resolves to the answer's body, or to null once the reason is on show.
   * @type {<Body>(request: Promise<Answer<Body>>) => Promise<Body | null>}
   */
  async read(request) {
    const answer = await request;
    if (this.isOpen) showScreenError(answer.ok ? "" : answer.reason);
    return answer.ok ? answer.body : null;
  }

  /**
   * Calls `step` again and again, with a pause between, for as long as it resolves to true.
   * @type {(pauseMs: number, step: () => Promise<boolean>) => Promise<void>}
   */
  async poll(pauseMs, step) {
    while (this.isOpen && (await step())) await new Promise((done) => setTimeout(done, pauseMs));
  }

  /** @param {() => void} closer */
  whenClosed(closer) {
    this.closers.push(closer);
  }

  /** @param {boolean} isShown */
  showBoard(isShown) {
    if (this.isOpen) document.body.classList.toggle("with-board", isShown);
  }

  /** @param {ScreenQuery} query */
  reopen = (query = this.query) => {
    if (this.isOpen) openScreen(this.name, query);
  };

  close() {
    if (this.isOpen) closeScreen();
  }
}

/** @param {string} reason */
export const showScreenError = (reason) => setText(byId("screen-error"), reason);

/** @param {string} name */
function loadStyle(name) {
  if (!styles.has(name)) {
    const link = make("link", { rel: "stylesheet", href: `static/screens/${name}.css` });
    const loaded = new Promise((done) => {
      link.onload = link.onerror = done;
    });
    document.head.append(link);
    styles.set(name, loaded);
  }
  return styles.get(name);
}

/** @param {ScreenContext | null} screen */
function show(screen) {
  const left = current;
  current = screen;
  for (const closer of left?.closers ?? []) closer();
  showScreenError("");
  byId("screen").hidden = !screen;
  document.body.classList.toggle("has-screen", Boolean(screen));
  document.body.classList.remove("with-board");
  for (const tab of findAll("#screens button")) {
    tab.ariaCurrent = tab.dataset.say === screen?.name ? "page" : null;
  }
}

/** @type {(name: string, query?: ScreenQuery) => Promise<void>} */
export async function openScreen(name, query = {}) {
  if (!latest.build) return;
  if (!current) opener = document.activeElement;
  const screen = new ScreenContext(name, query, latest.build);
  const root = make("div", { id: `${name}-screen` });
  show(screen);
  byId("screen").ariaLabel = say(name);
  byId("screen-body").replaceChildren(root);
  byId("screen").focus();
  const loading = import(`./screens/${name}.js`).catch(() => null);
  const [module] = await Promise.all([loading, loadStyle(name)]);
  if (!screen.isOpen) return;
  if (module) await module.open(root, screen);
  else showScreenError(say("not_running"));
}

function closeScreen() {
  show(null);
  byId("screen-body").replaceChildren();
  if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus();
}

/** @param {Message} message */
export function updateScreen({ build, state, renamed, restored, events }) {
  if (restored && current) closeScreen();
  // A new build means a new language or palette, or that the board is back.
  if (build) current?.reopen();
  if (renamed) current?.onRename();
  if (events?.some(({ kind }) => kind === "won")) current?.onWin();
  if (state) current?.onState();
}

/** @type {(button: HTMLElement, name: string) => void} */
function openOnClick(button, name) {
  button.onclick = (event) => {
    // A click leaves the focus nowhere, so that Space is GO again once the screen has closed.
    if (event.detail) button.blur();
    openScreen(name);
  };
}

for (const name of SCREENS) {
  const tab = byId("screens").appendChild(make("button", {}, say(name)));
  tab.dataset.say = name;
  openOnClick(tab, name);
}
openOnClick(byId("open-screens"), SCREENS[0]);
byId("close-screen").onclick = closeScreen;
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && current && !document.querySelector("dialog[open]")) closeScreen();
});
