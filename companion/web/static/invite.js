// Invite: a QR code for the table or for a seat, and a short code for a TV.

import { posting, request } from "./api.js";
import { byId, div, make, setChildren, setText } from "./dom.js";
import { add } from "./drawing/svg.js";
import { badge } from "./drawing/symbols.js";
import { latest } from "./state.js";
import { say } from "./words.js";

const whom = div("whom");
const shown = div("invitation");
const joined = make("p", { className: "joined" });
const end = make("button", { className: "end", onclick: endInvitations });
const close = make("button", { className: "primary", onclick: () => dialog.close() });
const dialog = byId("invite");

/** @type {Link | undefined} Whose invitation is showing. */
let chosen;
/** @type {string | undefined} */
let host;
let isAboutToEnd = false;
let expiry = 0;

export function listenForInvite() {
  byId("open-invite").onclick = open;
  joined.setAttribute("role", "status");
  dialog.append(whom, shown, joined, make("footer", {}, end, close));
}

/** @param {Message} message */
export function updateInvite(message) {
  if (dialog.open && (message.presence || message.state)) showChoices();
}

function open() {
  setText(close, say("close"));
  choose(undefined, make("p", { className: "lead" }, say("invite_choose")));
  dialog.showModal();
}

/** @type {(link: Link | undefined, ...content: Child[]) => void} */
function choose(link, ...content) {
  chosen = link;
  isAboutToEnd = false;
  clearTimeout(expiry);
  setText(end, say("invite_end"));
  setChildren(shown, ...content);
  showChoices();
}

function showChoices() {
  const { build, state, presence } = latest;
  if (!build || !state) return;
  const seats = [null, ...build.seats.keys()];
  // The buttons are kept, so that a tap or the focus outlasts the computer's moves.
  if (whom.children.length !== seats.length) {
    setChildren(whom, ...seats.map((seat) => make("button", { onclick: () => invite(seat) })));
  }
  for (const [index, seat] of seats.entries()) {
    const button = whom.children[index];
    const name = seat === null ? say("invite_table") : state.names[seat];
    if (button.textContent !== name) {
      setChildren(button, seat !== null && badge(build, seat), make("bdi", {}, name));
    }
    button.setAttribute("aria-pressed", String(chosen?.seat === seat));
    button.classList.toggle("here", seat !== null && presence[seat] === "here");
  }
  const seat = chosen?.seat ?? null;
  const isHere = seat !== null && presence[seat] === "here";
  setText(joined, isHere ? say("invite_here", { name: state.names[seat] }) : "");
}

/** @param {number | null} seat */
async function invite(seat) {
  const link = { seat };
  choose(link);
  /** @type {Answer<Invitation>} */
  const answer = await request("invite", posting({ seat, host }));
  if (chosen !== link) return;
  if (!answer.ok) return choose(undefined, failure(answer.reason));

  const name = seat === null ? "" : (latest.state?.names[seat] ?? "");
  const how = say(seat === null ? "invite_scan_table" : "invite_scan_seat", { name });
  const { qr, url, hosts } = answer.body;
  const ways = div(
    "ways",
    make("p", {}, how),
    forATv(answer.body),
    linkToSend(url),
    hosts.length > 1 && addressPicker(answer.body, seat),
  );
  setChildren(shown, qrCode(qr), ways);
}

/** @param {string} reason */
function failure(reason) {
  const element = make("p", { className: "lead error" }, reason);
  element.setAttribute("role", "alert");
  return element;
}

/** @param {string[]} rows */
function qrCode(rows) {
  const frame = div("qr");
  const viewBox = `0 0 ${rows.length} ${rows.length}`;
  const picture = add(frame, "svg", { viewBox, role: "img", "aria-label": say("invite_qr") });
  const dots = rows.flatMap((row, y) =>
    [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  add(picture, "path", { d: dots.join("") });
  return frame;
}

/** @param {Invitation} invitation */
function forATv({ host, code, code_seconds }) {
  if (!code || !code_seconds) return null;
  const digits = make("b", { className: "code" }, `${code.slice(0, 3)} ${code.slice(3)}`);
  const again = make("button", { onclick: () => invite(null) }, say("invite_new_code"));
  expiry = setTimeout(() => digits.remove(), code_seconds * 1000);
  return div(
    "tv",
    make("p", {}, say("invite_tv")),
    make("b", { className: "address" }, host),
    make("p", {}, say("invite_tv_code", { minutes: code_seconds / 60 })),
    div("pair", digits, again),
  );
}

/** @param {string} url */
function linkToSend(url) {
  const field = make("input", { value: url, readOnly: true, onfocus: () => field.select() });
  const copy = make("button", {}, say("invite_copy"));
  copy.onclick = () => {
    field.select();
    // The newer clipboard is offered only over HTTPS.
    if (document.execCommand("copy")) setText(copy, say("invite_copied"));
  };
  return div("pair", make("label", {}, say("invite_send"), field), copy);
}

/** @type {(invitation: Invitation, seat: number | null) => HTMLElement} */
function addressPicker(invitation, seat) {
  const options = invitation.hosts.map((each) => make("option", {}, each));
  const picker = make("select", {}, ...options);
  picker.value = invitation.host;
  picker.onchange = () => {
    host = picker.value;
    invite(seat);
  };
  return make("label", {}, say("invite_network"), picker);
}

async function endInvitations() {
  if (!isAboutToEnd) {
    isAboutToEnd = true;
    return setText(end, say("invite_end_sure"));
  }
  /** @type {Answer<{table_ended: boolean}>} */
  const answer = await request("invite", { method: "DELETE" });
  if (!answer.ok) return choose(undefined, failure(answer.reason));
  const ended = say(answer.body.table_ended ? "invite_ended" : "invite_seats_ended");
  choose(undefined, make("p", { className: "lead" }, ended));
}
