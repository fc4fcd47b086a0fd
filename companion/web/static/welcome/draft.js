// The next game as this page would have it: the board's line-up, under what has been changed here.

import { get } from "../api.js";
import { isSameName, personNamed } from "../fields.js";

/** @typedef {Partial<Pick<SetupSeat, "player" | "name" | "is_child" | "strength">>} SeatChange */

/** @param {SetupSeat} seat An empty seat remembers a name, which is not shown. */
const sitting = ({ player, name }) => (player === "nobody" ? "" : name);

export class Draft {
  /** @type {Setup | null} */
  form = null;
  /** @type {Map<number, SeatChange>} */
  changes = new Map();
  /** @type {string | null} */
  chosenLength = null;
  /** @type {string | null} */
  chosenPace = null;
  timesAsked = 0;

  /** A fresh draft, but for the names that were typed into this one. */
  withNamesOnly() {
    const fresh = new Draft();
    fresh.form = this.form;
    fresh.changes = new Map([...this.changes].filter(([, { name }]) => name));
    return fresh;
  }

  /** @returns {Promise<Failure | null>} */
  async refresh() {
    const asked = ++this.timesAsked;
    const answer = await get("setup");
    if (!answer.ok) return answer;
    if (asked === this.timesAsked) this.follow(answer.body);
    return null;
  }

  /**
   * Whoever has taken a seat meanwhile keeps it, and the player drafted there moves to a free one.
   * @param {Setup} form
   */
  follow(form) {
    const drafted = this.seats;
    const before = this.form?.seats ?? [];
    const displaced = [];
    for (const [index, change] of this.changes) {
      const [was, now] = [before[index], form.seats[index]];
      if (now && was.player === now.player && was.name === now.name) continue;
      this.changes.delete(index);
      if (change.name) displaced.push({ index, seat: drafted[index] });
    }
    this.form = form;
    for (const { index, seat } of displaced) {
      const { player, name, is_child } = seat;
      if (!this.isSeated(name)) this.add({ player, name, is_child }, index);
    }
  }

  get people() {
    return this.form?.people ?? [];
  }

  /** @returns {SetupSeat[]} */
  get seats() {
    return (this.form?.seats ?? []).map((seat, index) => {
      const change = this.changes.get(index) ?? {};
      const name = change.name ?? sitting(seat);
      const stranger = { help: 0, is_child: false };
      const isAsSaved = name === sitting(seat) && seat.player !== "nobody";
      const { help, is_child } = isAsSaved ? seat : (personNamed(this.people, name) ?? stranger);
      const isAsKnown = (change.is_child ?? is_child) === is_child;
      return { ...seat, is_child, help: isAsKnown ? help : 0, ...change, name };
    });
  }

  get playing() {
    return this.seats.filter(({ player }) => player !== "nobody").length;
  }

  get length() {
    return this.chosenLength ?? this.form?.length;
  }

  get pace() {
    return this.chosenPace ?? this.form?.pace;
  }

  /** @param {string} name */
  isSeated(name) {
    return this.seats.some((seat) => seat.player !== "nobody" && isSameName(seat.name, name));
  }

  /** @type {(index: number, change: SeatChange) => void} */
  change(index, change) {
    this.changes.set(index, { ...this.changes.get(index), ...change });
  }

  /** @type {(index: number, name: string) => void} */
  type(index, name) {
    const { player } = this.seats[index];
    // A tick that was taken off was meant for somebody else, whose help must not go with it.
    if (this.changes.get(index)?.is_child === false) delete this.changes.get(index)?.is_child;
    if (player === "computer") this.change(index, { name });
    else this.change(index, { name, player: name.trim() ? "person" : "nobody" });
  }

  /**
   * Seats a player at the first free seat from this one on, if there is any.
   * @type {(player: SeatChange, from?: number) => void}
   */
  add(player, from = 0) {
    const free = this.seats.flatMap((seat, index) => (seat.player === "nobody" ? [index] : []));
    if (free.length) this.changes.set(free.find((index) => index >= from) ?? free[0], player);
  }

  /** @param {number} index */
  remove(index) {
    this.changes.set(index, { player: "nobody", name: "" });
  }

  /**
   * A line-up with a computer is kept. Otherwise the first person, and any on phones, face one.
   * @param {Presence[]} presence
   */
  setUpAgainstComputer(presence) {
    if (!this.seats.some(({ player }) => player === "person")) {
      this.add({ player: "person", name: "" });
    }
    if (this.seats.some(({ player }) => player === "computer")) return;
    const first = this.seats.findIndex(({ player }) => player === "person");
    this.seats.forEach(({ player }, index) => {
      if (index > first && player === "person" && presence[index] !== "here") this.remove(index);
    });
    const opposite = (first + Math.floor(this.seats.length / 2)) % this.seats.length;
    this.add({ player: "computer", name: "" }, opposite);
  }

  /** @returns {SetupEdit} Only what has been changed, since others may be changing the rest. */
  get edit() {
    const { form, length } = this;
    const seats = this.seats.map((seat, index) => {
      const change = this.changes.get(index);
      if (!change) return {};
      const shown_name = form?.seats[index].name;
      if (seat.player === "nobody") return { player: seat.player, shown_name };
      const isKnown = personNamed(this.people, seat.name) !== undefined;
      const isNew = seat.player === "person" && change.name !== undefined && !isKnown;
      return { ...change, ...(isNew && { is_child: seat.is_child }), shown_name };
    });
    const rules = form && length && length !== form.length ? form.lengths[length] : {};
    return { seats, rules, pace: this.chosenPace ?? undefined };
  }

  /** Once the board has taken the edit. */
  clear() {
    this.changes.clear();
    this.chosenLength = this.chosenPace = null;
  }
}
