// The parts of the board's JSON that the page reads and sends. Only the type check loads this file.

/** In board units, where neighbouring holes are 1 apart. */
type Point = [x: number, y: number];
type Rgb = [red: number, green: number, blue: number];
type Grade = "best" | "good" | "weak" | "blunder";

// The socket

/** Each message has only what has changed, and the LEDs that are lit. */
interface Message {
  at: number;
  lit: Record<string, Rgb>;
  words?: Record<string, string>;
  build?: Build;
  state?: State;
  link?: Link;
  presence?: Presence[];
  renamed?: true;
  restored?: true;
  events?: BoardEvent[];
  simulated_marbles?: SimulatedMarble[];
  sound?: [tune: Tune, words: string | null];
  speech?: Speech;
}

/** The seat that this page acts for, or null for the whole table. */
interface Link {
  seat: number | null;
}

interface Invitation {
  url: string;
  /** A row of 0s and 1s for each row of dots. */
  qr: string[];
  host: string;
  hosts: string[];
  /** Only the table's has a code. */
  code?: string;
  code_seconds?: number;
}

/** Of the phone that plays a seat. Null if no phone has that seat. */
type Presence = "here" | "gone" | null;

interface BoardEvent {
  kind: string;
  words: string;
  journey: Journey | null;
}

/** The holes that a marble goes through, from the one that it leaves. */
interface Journey {
  holes: string[];
  is_flight: boolean;
}

interface Palette {
  seats: { colour: Rgb }[];
}

/** A word or an arrow as it lies on seat 0's arm. It turns with each seat's angle. */
interface Mark {
  at: Point;
  angle: number;
  length: number;
}

/** Enough to draw a board. */
interface BoardPicture extends Palette {
  board: string;
  holes: Record<string, Point>;
  pips: Record<string, Point>;
  /** The pips of each face, from the 1. */
  faces: string[][];
  icons: { at: Point; path: string }[];
  /** From the centre to the edge of the picture. */
  edge: number;
  wood: { half_width: number; corner_radius: number };
  die_half_width: number;
  arrow: Mark | null;
  base_word: Mark | null;
  /** Seat 0's GO and NEXT. */
  buttons: Point[];
  occupant: Mark;
  track: string[];
  /** There are none on a board with no shortcuts. */
  stars: string[];
  seats: BoardSeat[];
}

interface Build extends BoardPicture {
  /** The buttons that belong to no seat. */
  shared: string[];
  brightness: number;
  gamma: number;
  /** Whether there are marbles for hands to move. */
  has_real_board: boolean;
  /** Whether the page copies the hardware. */
  as_board: boolean;
  /** Whether the real board has LEDs for a die. */
  has_die: boolean;
  /** Those that a simulator can switch to. */
  boards: string[];
  most_backup_megabytes: number;
}

interface BoardSeat {
  name: string;
  colour: Rgb;
  angle: number;
  start: string;
  base: string[];
  home: string[];
  home_word: Mark | null;
}

type ShapePart = "seats" | "arm" | "homes" | "gate_steps" | "star_steps";

/** The holes to count for one part of a shape, and any that the counting sets out from. */
interface Counted {
  from: string | null;
  holes: string[];
}

interface BoardPreview {
  shape: Record<ShapePart, number>;
  has_unusual_star: boolean;
  counted: Record<ShapePart, Counted>;
  picture: BoardPicture;
  /** Whether the board in use has the holes for them. */
  shortcuts: boolean;
}

type ButtonName = "go" | "next" | "hint" | "undo" | "menu";
type GamePhase = "rolloff" | "declare" | "roll" | "choose" | "won";

interface State {
  phase: GamePhase | "lobby" | "menu" | "set_marbles" | "puzzle" | "replay" | "asleep";
  position: string | null;
  player: number | null;
  winners: number[];
  players: ({ computer: boolean; away: boolean } | null)[];
  names: string[];
  teams: number[][];
  /** Whose marble is in each full hole. */
  marbles: Record<string, number>;
  saving: boolean;
  damaged: boolean;
  language: string;
  output: {
    sound: "on" | "tones" | "off";
    motion: "lively" | "calm";
    colours: "usual" | "distinct";
  };
  prompt: string;
  coaching: string;
  summary: string;
  standings: string[];
  how_to_play: [topic: string, text: string][];
  /** What each button would do now. One that would do nothing is left out. */
  actions: Partial<Record<ButtonName, string>>;
  /** For a seat's link, whether the computer has its seat, or it sits out. */
  may_take_seat?: boolean;
  /** Whether the prompts say GO and NEXT. */
  names_buttons: boolean;
  die: { seat: number; face: number } | null;
  /** For a real die, the face so far, or 0. */
  entering: number | null;
  roll: number | null;
  selected: string | null;
  options: Move[];
  is_counting: boolean;
  grades: Record<string, Grade>;
  focus: number | null;
  cursor: number | null;
  menu: Menu | null;
  has_recap: boolean;
  is_recapping: boolean;
  replay: Bookmark | null;
  replayed_move: Move | null;
  minutes: number | null;
  length: string;
  /** What the first screen needs of the lobby's prompt. */
  lobby_note: string;
  /** The unfinished games of the simulator's other boards. */
  elsewhere: { board: string; label: string }[];
  puzzle: { is_over: boolean; stars: number; level: number } | null;
}

interface Move {
  move: string;
  from: string;
  path: string[];
}

interface Menu {
  key: string;
  title: string | null;
  index: number;
  items: MenuItem[];
  entries: string[];
  tally: unknown[];
  is_check: boolean;
  is_on_board: boolean;
  /** The seats that are ticked, in a list whose seats can be. */
  ticked?: number[];
  proposal?: Forecast[];
  underside?: Underside;
}

interface MenuItem {
  label: string;
  holes: string[];
  icon: string | null;
  seat: number | null;
  /** The level of help that it offers. */
  help: number | null;
}

interface Underside {
  /** The hole that is waiting for its pixel. */
  hole: string;
  taped: string[];
}

interface Forecast {
  seat: number;
  name: string;
  basis: string;
  head_start: HeadStart;
  /** Why a player who was to get a hand has no head start, or else empty. */
  why_none: string;
  /** Both chances are percentages. */
  before: number;
  chance: number;
}

interface SimulatedMarble {
  seat: number;
  hole: string | null;
  at: Point;
}

type Tune = [hertz: number, seconds: number][];

interface Speech {
  volume: number;
  passages: { words: string; wav: string | null }[];
}

// Set up

type Role = "nobody" | "person" | "computer" | "away";
type RuleChoice = number | string;
type RuleValue = boolean | RuleChoice | RuleChoice[];
type Rules = Record<string, RuleValue>;

interface HeadStart {
  home: number;
  on_start: boolean;
}

interface KnownPerson {
  name: string;
  help: number;
  counts_alone: boolean;
  is_child: boolean;
}

interface SetupSeat extends KnownPerson {
  player: Role;
  strength: number;
  real_die: boolean;
  head_start: HeadStart;
  in_game: boolean;
}

interface Setup {
  seats: SetupSeat[];
  people: KnownPerson[];
  in_game: boolean;
  teams: number;
  team_counts: number[];
  pace: string;
  preset: string | null;
  rules: Rules;
  presets: [name: string, rules: Rules][];
  titles: Record<string, string>;
  /** Null if the marbles are as many as in neither. */
  length: string | null;
  /** The rules that make a game short or full. */
  lengths: Record<string, Rules>;
  ranges: Record<string, RuleChoice[] | undefined>;
  language: string;
  languages: Record<string, string>;
  longest_name: number;
}

interface SetupEdit {
  seats?: (Partial<SetupSeat & { shown_name: string }> | null)[];
  rules?: Partial<Rules>;
  shown_rules?: Partial<Rules>;
  teams?: number;
  pace?: string;
  language?: string;
}

/** What a POST of a backup to /api/uploads answers. */
interface RestorePreview {
  upload: string;
  backup: string[];
  board: string[];
  warning: string;
}

// Games

interface GameListing {
  number: number;
  names: string;
  facts: string[];
  result: string;
  is_pending: boolean;
}

/** Enough to draw a past game. */
interface PastGame {
  board: BoardPicture;
  /** Each path begins where its marble stood. */
  moments: { marbles: Record<string, number>; path: string[] }[];
}

interface Review extends Palette, PastGame {
  number: number;
  result: string;
  facts: string[];
  notes: string[];
  is_finished: boolean;
  is_this_board: boolean;
  sides: { seats: number[]; name: string; chances: number[] }[];
  captions: string[];
  players: PlayerReview[];
  turning_points: TurningPoint[];
  dice: DieReview[];
}

interface PlayerReview {
  seat: number;
  name: string;
  is_computer: boolean;
  award: string | null;
  luck: Gauge;
  skill: Gauge;
}

interface Gauge {
  verdict: string;
  level: number | null;
  lines: string[];
}

interface TurningPoint {
  step: number;
  seat: number;
  lines: [played: string, better: string, cost: string];
  better: string[];
}

interface DieReview {
  verdict: string;
  counts: number[];
}

interface Bookmark {
  game: number;
  step: number;
  is_turning_point: boolean;
}

// Players and puzzles

interface People {
  stamp: string;
  people: Person[];
  reviewed: number;
  missing: number;
  progress: string;
  is_erased: boolean;
  trouble: string;
}

interface Person {
  person: number;
  name: string;
  help: number;
  games: string;
  wins: Growth;
  good_choices: Growth;
  counting: Growth;
  suggestion: Suggestion | null;
}

interface Scoreboard {
  this_evening: Score[];
  all_time: Score[];
  missing: number;
}

interface Score {
  person: number;
  name: string;
  games: number;
  wins: number;
  given: number;
  taken: number;
}

interface Growth {
  lines: string[];
  bars: { some: number; of: number; is_thin: boolean; count: string; from: string; to: string }[];
  par?: number | null;
}

interface Suggestion {
  offered: number;
  after_game: number;
  lines: string[];
}

type PersonChange =
  | { person: number; name: string }
  | { person: number; into: number }
  | { person: number; forget: true }
  | { person: number; offered: number; after_game: number; yes: boolean };

interface Solver {
  seat: number;
  person: number | null;
  name: string;
  level: number;
  tried: number;
  solved: number;
  practising: string[];
}

// The routes under /api

/** What each GET answers. */
interface Gets {
  setup: Setup;
  board: BoardPreview;
  games: { games: GameListing[]; has_older: boolean };
  /** Until the report is ready, `ending` has the game's last moment alone. */
  [route: `games/${string}`]: { progress: number; report: Review | null; ending: PastGame | null };
  /** Only the stamp, if it is the one in `unless`. */
  players: People | { stamp: string };
  scoreboard: Scoreboard;
  puzzles: { solvers: Solver[] };
}

type NoBody = Record<string, never>;

/** What each POST takes. They all answer with the state. */
interface Posts {
  press: { button: string; seat: number | "up" };
  select: { move: string };
  move: { move: string };
  point: { hole: string };
  face: { face: number };
  pick: { menu: string; index: number };
  learn: NoBody;
  fair: NoBody;
  "play-computer": NoBody;
  carry: { marble: number; hole: string | null; at: Point };
  bump: NoBody;
  tidy: NoBody;
  setup: SetupEdit;
  start: SetupEdit;
  board: { board: string; shortcuts?: boolean };
  players: PersonChange;
  puzzles: { seat: number; person: number | null };
  replay: Bookmark;
  "end-replay": Bookmark;
}

interface Failure {
  /** There is none if the board could not be reached. */
  status?: number;
  reason: string;
  /** Where in a form the mistake is. */
  field?: string | null;
}

type Answer<Body> = { ok: true; body: Body } | ({ ok: false } & Failure);

// The page itself

/** The elements of index.html that are more than an HTMLElement to the scripts. */
interface Elements {
  surface: SVGSVGElement;
  underside: SVGSVGElement;
  "own-board": SVGSVGElement;
  pieces: SVGSVGElement;
  leds: HTMLCanvasElement;
  setup: HTMLDialogElement;
  invite: HTMLDialogElement;
  die: HTMLSelectElement;
  language: HTMLSelectElement;
  pace: HTMLSelectElement;
  teams: HTMLSelectElement;
  preset: HTMLSelectElement;
}

type ElementWithId<Id> = Id extends keyof Elements ? Elements[Id] : HTMLElement;
type Child = Node | string | false | null;
type SvgAttributes = Record<string, string | number | boolean>;
type GradientStop = [offset: number, colour: string];

interface WelcomeView {
  element: HTMLElement;
  update(state: State): void;
}

/** What a screen is opened on. `before` has the start of each page that led to this one. */
interface ScreenQuery {
  game?: number | "current";
  before?: number[];
  person?: number;
}
