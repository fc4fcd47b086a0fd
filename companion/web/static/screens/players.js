// The Players screen: everyone the board knows and how each is growing, with ways to change them.

/** @import { ScreenContext } from "../screens.js" */
import { get, post } from "../api.js";
import { div, ignoringSecondClick, make, note, rows, setChildren } from "../dom.js";
import { latest } from "../state.js";
import { say } from "../words.js";
import { growthChart } from "./growth-chart.js";
import { scoreboardCards } from "./scoreboard.js";

const CHARTS = /** @type {const} */ (["wins", "good_choices", "counting"]);
const POLL_MS = 1500;
const SCORES_POLL_MS = 500;

/** @typedef {{title: string, body: Child[], read: () => PersonChange}} Question */

/**
 * The name finds it again when the screen is drawn anew.
 * @type {(name: string, onclick: (event: MouseEvent) => void, ...children: Child[]) => HTMLElement}
 */
const button = (name, onclick, ...children) =>
  make("button", { name, type: "button", onclick }, ...children);

/** @param {Person} person */
const about = (person) => note(`${person.games} · ${say(`help_${person.help}`)}`);

/** @type {(person: Person) => Question} */
function renaming({ person, name }) {
  const title = say("rename_title", { name });
  const input = make("input", { value: name, ariaLabel: title, autocomplete: "off" });
  const body = [input, note(say("rename_note"))];
  return { title, body, read: () => ({ person, name: input.value }) };
}

/** @type {(person: Person, people: Person[]) => Question} */
function merging({ person, name }, people) {
  const title = say("merge_title", { name });
  const others = people.filter((other) => other.person !== person);
  const select = make(
    "select",
    { ariaLabel: title },
    ...others.map((each) => new Option(each.name)),
  );
  const kept = () => others[select.selectedIndex];
  const describe = () => say("merge_note", { name, kept: kept().name });
  const effect = make("p", {}, describe());
  select.onchange = () => (effect.textContent = describe());
  return { title, body: [select, effect], read: () => ({ person, into: kept().person }) };
}

/** @type {(person: Person) => Question} */
function forgetting({ person, name }) {
  const body = [make("p", {}, say("forget_note")), note(say("forget_remains"))];
  return { title: say("forget_title", { name }), body, read: () => ({ person, forget: true }) };
}

class PlayersScreen {
  scores = div("scoreboard");
  view = make("div");
  /** @type {string | null} Who had won the game on the board when the scores were complete. */
  scoredWinners = null;
  /** @type {People | null} */
  shown = null;
  asked = 0;

  /** @param {HTMLElement} root @param {ScreenContext} screen */
  constructor(root, screen) {
    this.root = root;
    this.screen = screen;
    root.append(this.scores, this.view);
  }

  /** It needs no reviews, so it comes first. Only a win, an undone one or a name changes it. */
  async refreshScores() {
    const winners = String(latest.state?.winners);
    if (winners === this.scoredWinners) return;
    const scoreboard = await this.screen.read(get("scoreboard"));
    if (!scoreboard) return;
    this.scoredWinners = scoreboard.missing ? null : winners;
    setChildren(this.scores, ...scoreboardCards(scoreboard));
  }

  async refresh() {
    const asked = ++this.asked;
    const shown = this.shown;
    const query = shown && !shown.missing && !shown.trouble ? `?unless=${shown.stamp}` : "";
    const fresh = await this.screen.read(get("players", query));
    if (!fresh || !("people" in fresh) || asked !== this.asked) return;
    // A button that is replaced under a finger loses its click, so that waits for the next poll.
    if (this.view.querySelector("button:active")) return;
    this.shown = fresh;
    this.draw(this.view.querySelector(":focus")?.getAttribute("name"));
  }

  /** @param {string | null | undefined} focused The name of the button that gets the focus. */
  draw(focused) {
    if (!this.shown) return;
    const { people, is_erased, trouble, reviewed, missing, progress } = this.shown;
    const person = people.find((each) => each.person === this.screen.query.person);
    this.scores.hidden = Boolean(person);
    const bar = missing > 0 && make("progress", { value: reviewed / (reviewed + missing) });
    setChildren(
      this.view,
      trouble !== "" && make("p", { className: "error" }, trouble),
      !is_erased && make("p", { className: "error" }, say("not_erased")),
      bar && make("label", { className: "note progress" }, progress, bar),
      ...(person ? this.details(person, people) : this.list(people)),
    );
    const named = [...this.view.querySelectorAll("button")].find(({ name }) => name === focused);
    named?.focus({ preventScroll: true });
  }

  /** @param {number} [person] With nobody, it shows the list. */
  turnTo(person) {
    const left = this.screen.query.person;
    this.screen.query = { person };
    this.draw(person ? "everyone" : `person-${left}`);
    this.root.parentElement?.scrollTo({ top: 0 });
  }

  /** @param {Person[]} people */
  list(people) {
    const buttons = people.map((each) =>
      button(
        `person-${each.person}`,
        () => this.turnTo(each.person),
        make("bdi", {}, each.name),
        // Games that are still to be reviewed would be missing from the count.
        this.shown?.missing ? note(say(`help_${each.help}`)) : about(each),
        each.suggestion && make("p", { className: "ready" }, say("could_try_less")),
      ),
    );
    const list = people.length ? rows(buttons) : make("p", {}, say("nobody_known"));
    return [make("h2", {}, say("growing_up")), list, note(say("stays_here"))];
  }

  /** @type {(person: Person, people: Person[]) => Child[]} */
  details(person, people) {
    /** @type {(verb: string, question: typeof merging) => HTMLElement} */
    const action = (verb, question) =>
      button(verb, () => this.ask(verb, question(person, people)), say(verb));
    const merge = people.length > 1 && action("merge", merging);
    return [
      button("everyone", () => this.turnTo(), `‹ ${say("everyone")}`),
      div("who", make("h2", {}, make("bdi", {}, person.name)), about(person)),
      person.suggestion && this.suggestion(person.person, person.suggestion),
      div("charts", ...CHARTS.map((name) => growthChart(name, person[name]))),
      div("actions", action("rename", renaming), merge, action("forget", forgetting)),
    ];
  }

  /**
   * The dialog stays open, with the reason, until the board has taken the change.
   * @type {(verb: string, question: Question) => void}
   */
  ask(verb, { title, body, read }) {
    const error = make("p", { className: "error", role: "alert" });
    const cancel = button("cancel", () => dialog.close(), say("cancel"));
    const confirm = make("button", { className: `primary confirm ${verb}` }, say(verb));
    const footer = make("footer", {}, error, cancel, confirm);
    const form = make("form", {}, make("h3", {}, title), ...body, footer);
    const dialog = make("dialog", { ariaLabel: title }, form);
    dialog.onclose = () => dialog.remove();
    confirm.onclick = ignoringSecondClick(() => {}); // A first click submits the form.
    form.onsubmit = async (event) => {
      event.preventDefault();
      const change = read();
      confirm.disabled = true;
      const answer = await post("players", change);
      confirm.disabled = false;
      if (answer.ok) dialog.close();
      else error.textContent = answer.reason;
      if (answer.ok && "into" in change) this.screen.query = { person: change.into };
      this.refresh();
    };
    this.root.append(dialog);
    dialog.showModal();
  }

  /** @type {(person: number, suggestion: Suggestion) => HTMLElement} */
  suggestion(person, { lines, ...offer }) {
    /** @param {boolean} yes */
    const reply = (yes) =>
      ignoringSecondClick(async () => {
        if (await this.screen.read(post("players", { person, ...offer, yes }))) this.refresh();
      });
    const accept = button("yes", reply(true), say("try_it"));
    accept.className = "primary";
    return div(
      "card suggestion",
      make("h3", {}, say("could_try_less")),
      ...lines.map((line) => make("p", {}, line)),
      div("actions", accept, button("no", reply(false), say("not_yet"))),
    );
  }
}

/** @type {(root: HTMLElement, screen: ScreenContext) => Promise<void>} */
export async function open(root, screen) {
  const players = new PlayersScreen(root, screen);
  screen.onRename = () => {
    players.scoredWinners = null;
  };
  await players.refreshScores();
  screen.poll(SCORES_POLL_MS, async () => {
    if (!document.hidden) await players.refreshScores();
    return true;
  });
  await screen.poll(POLL_MS, async () => {
    if (!document.hidden) await players.refresh();
    return true;
  });
}
