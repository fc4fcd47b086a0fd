// Asks the board to show moments of one game.
// A finger is faster than the network, so only the latest is sent.

/** @import { ScreenContext } from "../screens.js" */
import { post } from "../api.js";
import { latest } from "../state.js";

export class Replay {
  /** @type {Bookmark | null} */
  next = null;
  /** @type {Bookmark | null} */
  asked = null;
  /** @type {Promise<void> | null} */
  sending = null;

  /** @param {ScreenContext} screen @param {number} game */
  constructor(screen, game) {
    this.screen = screen;
    this.game = game;
    screen.whenClosed(() => this.release(this.asked));
  }

  /** The moment of this game that the board shows, if any. */
  get shown() {
    const replay = latest.state?.replay;
    return replay?.game === this.game ? replay : null;
  }

  /** Whether what the board shows is this page's doing. */
  get isOwn() {
    if (this.sending) return true;
    const [shown, asked] = [this.shown, this.asked];
    return shown?.step === asked?.step && shown?.is_turning_point === asked?.is_turning_point;
  }

  /** @type {(step: number, isTurningPoint: boolean) => void} */
  show(step, isTurningPoint) {
    this.next = { game: this.game, step, is_turning_point: isTurningPoint };
    this.sending ??= this.send();
  }

  end() {
    this.release(this.shown);
  }

  async send() {
    while (this.next) {
      this.asked = this.next;
      this.next = null;
      await this.screen.read(post("replay", this.asked));
    }
    this.sending = null;
  }

  /**
   * The board ends its replay only if it still shows this moment, and not one of another page's.
   * @param {Bookmark | null} bookmark
   */
  async release(bookmark) {
    this.next = null;
    await this.sending;
    if (bookmark) this.screen.read(post("end-replay", bookmark));
  }
}
