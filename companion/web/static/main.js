// Joins the socket, the picture and the controls.

import { dropActions } from "./api.js";
import { keepAwake } from "./awake.js";
import { drawFaces, showControls } from "./controls.js";
import { byId } from "./dom.js";
import { drawBoard } from "./drawing/board.js";
import { LedCanvas } from "./drawing/leds.js";
import { Pieces } from "./drawing/pieces.js";
import { showUnderside } from "./drawing/underside.js";
import { listenForButtons } from "./input/buttons.js";
import { Gestures } from "./input/gestures.js";
import { inputFor } from "./input/holes.js";
import { listenForKeys } from "./input/keys.js";
import { SimulatedMarbleInput } from "./input/simulated-marbles.js";
import { listenForInvite, updateInvite } from "./invite.js";
import { showMenu } from "./menu.js";
import { announce, showPanel, showTrouble } from "./panel.js";
import { closeDialogs } from "./restore.js";
import { showScreenError, updateScreen } from "./screens.js";
import { alertSeat, listenForReadAloud } from "./seat-alerts.js";
import { connect } from "./socket.js";
import { play } from "./sound.js";
import { latest, remember } from "./state.js";
import { showWelcomeOffline, updateWelcome } from "./welcome.js";
import { say, setWords } from "./words.js";

const leds = new LedCanvas(byId("leds"));
const gestures = new Gestures(byId("pieces"));

/** @param {Message} message */
function receive(message) {
  remember(message);
  const { build, state } = latest;
  if (!build || !state) return;
  if (message.words) setWords(message.words);
  if (message.link) document.body.classList.toggle("seat-link", message.link.seat !== null);
  if (message.build) {
    document.body.classList.toggle("as-board", build.as_board);
    byId("lamps").toggleAttribute("open", build.as_board);
    drawFaces(build);
    drawBoard(byId("surface"), build);
    gestures.pieces = new Pieces(byId("pieces"), build);
    document.body.classList.remove("offline");
  }
  if (message.state || message.build || message.presence) {
    showPanel(state, build);
    showControls(state, build);
    keepAwake(state);
    showMenu(state, build);
    showUnderside(state.menu?.underside, build);
  }
  if (message.restored) closeDialogs();
  updateScreen(message);
  updateInvite(message);
  alertSeat(message);
  updateWelcome(message);
  if (message.state || message.build || message.simulated_marbles) {
    showPieces(state, build, message.events ?? []);
  }
  if (message.events) announce(message.events.map(({ words }) => words));
  if (message.sound && message.speech) play(...message.sound, message.speech, state.language);
  leds.show(message.lit);
}

/** @type {(state: State, build: Build, events: BoardEvent[]) => void} */
function showPieces(state, build, events) {
  // A replay and a puzzle show marbles of their own. The menu shows the game's, except in a check.
  const simulated = state.replay || state.puzzle ? undefined : latest.simulatedMarbles;
  byId("sensor-tools").hidden = !simulated;
  if (simulated && (!state.menu || state.menu.is_check)) {
    const input = new SimulatedMarbleInput(state, build, simulated, gestures.input);
    gestures.input = input;
    gestures.pieces?.show({ ...state, marbles: input.seatsByPlace() }, input, [], input.places());
  } else {
    gestures.input = inputFor(state, build, gestures.input);
    gestures.pieces?.show(state, gestures.input, events);
  }
}

/** @param {string} reason */
function showOffline(reason) {
  dropActions();
  keepAwake(undefined);
  latest.simulatedMarbles = undefined;
  document.body.classList.add("offline");
  showTrouble(reason);
  showScreenError(reason);
  showWelcomeOffline(reason);
  leds.show({});
}

byId("prompt").textContent = say("waking");
listenForButtons();
listenForKeys();
listenForInvite();
listenForReadAloud();
connect(receive, showOffline);
