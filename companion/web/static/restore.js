// Restoring a backup: choose a file, see what it would replace, and say yes.

import { request } from "./api.js";
import { div, make, note, setChildren } from "./dom.js";
import { latest } from "./state.js";
import { say } from "./words.js";

/** @type {(title: string, lines: string[]) => HTMLElement} */
const overview = (title, lines) =>
  div(
    "overview",
    make("h3", {}, say(title)),
    make("ul", {}, ...lines.map((line) => make("li", {}, line))),
  );

/** @param {string} upload */
const discard = (upload) => request(`uploads/${upload}`, { method: "DELETE", keepalive: true });

class RestoreDialog {
  #title = make("h2", { tabIndex: -1, autofocus: true }, say("restore"));
  #body = make("div", { ariaLive: "polite" });
  #cancel = make("button", { onclick: () => this.#dialog.close() }, say("cancel"));
  #footer = make("footer");
  #dialog = make(
    "dialog",
    { id: "restore", ariaLabel: say("restore") },
    this.#title,
    this.#body,
    this.#footer,
  );
  #closed = new AbortController();

  constructor() {
    this.#dialog.onclose = () => {
      this.#closed.abort();
      this.#dialog.remove();
    };
    document.body.append(this.#dialog);
    this.#dialog.showModal();
  }

  /** @param {File} file */
  async preview(file) {
    const megabytes = latest.build?.most_backup_megabytes ?? Infinity;
    if (file.size > megabytes * 1e6) return this.#fail(say("restore_too_large", { megabytes }));
    this.#show([note(file.name), ...this.#waiting("restore_checking")], [this.#cancel]);
    const { signal } = this.#closed;
    /** @type {Answer<RestorePreview>} */
    const answer = await request("uploads", { method: "POST", body: file, signal });
    if (!answer.ok) return this.#fail(answer.reason);

    const { upload, backup, board, warning } = answer.body;
    signal.onabort = () => discard(upload);
    addEventListener("pagehide", () => this.#dialog.close(), { signal });
    const download = make("a", { href: "api/backup", download: "" }, say("restore_download_first"));
    const body = [
      note(file.name),
      overview("restore_backup_holds", backup),
      overview("restore_board_holds", board),
      make("p", {}, warning),
      download,
    ];
    this.#show(body, [this.#cancel, this.#primary("restore_confirm", () => this.#restore(upload))]);
  }

  /** @param {string} upload */
  async #restore(upload) {
    this.#show(this.#waiting("restore_working"), []);
    const answer = await request(`uploads/${upload}/restore`, { method: "POST" });
    if (answer.ok) closeDialogs();
    else this.#fail(answer.reason);
  }

  /** @param {string} reason */
  #fail(reason) {
    const again = this.#primary("restore_choose", () => {
      this.#dialog.close();
      chooseBackup();
    });
    this.#show([make("p", { className: "error", role: "alert" }, reason)], [this.#cancel, again]);
  }

  /** @param {string} key */
  #waiting(key) {
    return [make("p", {}, say(key)), make("progress", { ariaLabel: say(key) })];
  }

  /** @param {string} key @param {() => void} onclick */
  #primary(key, onclick) {
    return make("button", { className: "primary", onclick }, say(key));
  }

  /** @param {Child[]} body @param {Child[]} buttons */
  #show(body, buttons) {
    setChildren(this.#body, ...body);
    setChildren(this.#footer, ...buttons);
    this.#title.focus();
  }
}

// It names no kinds of file, since a phone would grey out a backup whose ending it does not know.
const picker = document.body.appendChild(make("input", { type: "file", hidden: true }));
picker.onchange = () => {
  const [file] = picker.files ?? [];
  if (file) new RestoreDialog().preview(file);
  picker.value = ""; // Or choosing the same file again would be no change.
};

export const chooseBackup = () => picker.click();

/** After a restore, they would show the games and players that have been replaced. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
