// All that the page knows, as one value that is never changed in place. `update` replaces it, and the page is
// then drawn from it. The puzzles have a history, for undo.

/** @typedef {[number, number]} Point */
/** @typedef {{ row: number, col: number, cell: string, others: string[] }} Doubt */
/** @typedef {{ option: string, value: string | boolean | null, purpose: string }} Remedy */
/** @typedef {{ kind: string, text: string, isCaution: boolean, remedies: Remedy[] }} Remark */
/** @typedef {{ label: string, run: () => void }} Offer */

/**
 * What the server read.
 * @typedef {object} Reading
 * @property {number} number in its book, counting the puzzles that could not be read
 * @property {number} lost how many those are
 * @property {string | null} title
 * @property {string[][]} grid
 * @property {boolean} isMirrored
 * @property {string[]} words
 * @property {Doubt[]} doubts
 * @property {Remark[]} remarks
 * @property {string} [picture]
 * @property {Point} [size]
 * @property {Point[][]} [centres] where each cell is on the picture
 */

/**
 * @typedef {object} Options
 * @property {string} game "any" leaves it to be guessed
 * @property {string} language
 * @property {boolean} accents
 * @property {boolean} wrap
 * @property {boolean} bends
 * @property {number} swaps
 * @property {number} count
 * @property {string} layout of the words that were typed
 */

/**
 * @typedef {object} Corrections
 * @property {number} id
 * @property {Options} options
 * @property {string | null} list the text of the words box, once it is edited. It then replaces `words`
 * @property {{ file: Blob, remarks: Remark[] } | null} listFile if the words came from a file of their own
 * @property {string[]} dismissed the texts of the cautions that the user has checked
 * @property {string[][] | null} asRead the grid before its cells were corrected
 * @property {boolean} isGridEdited
 * @property {boolean} isListEdited
 */

/** @typedef {Reading & Corrections} Puzzle */
/** @typedef {{ source: Blob, name: string, layout: string, puzzles: Puzzle[], at: number }} Book */
/** @typedef {{ id: number, name: string, count: number, words: File, affixes?: File }} Dictionary */

/**
 * @typedef {object} Answer
 * @property {string} viewer
 * @property {string} summary
 * @property {number} missing
 * @property {string} game
 * @property {number} listed how many words the puzzle's own list has
 * @property {Remark[]} remarks
 */

/** @typedef {{ error: string, remedies: Remedy[], isPassing: boolean }} Refusal */

/**
 * @typedef {object} State
 * @property {Book | null} book
 * @property {Book[]} past
 * @property {Book[]} future
 * @property {string} lastEdit names a run of edits, such as typing in one box, which is undone as one
 * @property {Record<number, string[]>} revealed by a puzzle's id. Undo does not take a hint back
 * @property {Dictionary | null} dictionary
 * @property {Map<string, Answer | Refusal>} answers by their question, so none can show for another puzzle
 * @property {"start" | "work"} screen
 * @property {"answers" | "check"} pane
 * @property {number} cell the one that is being checked, counted row by row
 * @property {boolean} isHiding
 * @property {Record<State["pane"], boolean>} showsTags whether the letters that were read show on a picture
 * @property {boolean} isNarrow
 * @property {Record<string, Record<string, string | boolean>>} forms by each form's id and each field's name
 * @property {"" | "saving" | "retyping" | "asking"} dialog
 * @property {{ text: string, reply: (yes: boolean) => void } | null} asking
 * @property {{ text: string, stop: AbortController, next: (() => void)[] } | null} busy `next` waits for its end
 * @property {{ text: string, offers: Offer[], isError: boolean } | null} message
 */

const MOST_UNDONE = 200;

/** @type {Options} */
export const NO_OPTIONS = {
  game: "any",
  language: "",
  accents: false,
  wrap: false,
  bends: false,
  swaps: 0,
  count: 0,
  layout: "",
};

/** @type {State} */
let state = {
  book: null,
  past: [],
  future: [],
  lastEdit: "",
  revealed: {},
  dictionary: null,
  answers: new Map(),
  screen: "start",
  pane: "answers",
  cell: 0,
  isHiding: false,
  showsTags: { answers: false, check: true },
  isNarrow: false,
  forms: {
    typing: { text: "" },
    defaults: { game: "any", language: "" },
    making: { list: "", title: "", message: "", level: "medium", outline: "", size: "", paper: "a4" },
    saving: { format: "pdf", scope: "all", paper: "a4", perPage: "1" },
    retyping: { rows: "", error: "" },
  },
  dialog: "",
  asking: null,
  busy: null,
  message: null,
};

/** @type {((state: State) => void)[]} */
const watchers = [];

export const current = () => state;

/** @param {(state: State) => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
  watcher(state);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  for (const watcher of watchers) watcher(state);
}

/** @param {string} id @param {Record<string, string | boolean>} values */
export function fillIn(id, values) {
  update({ forms: { ...state.forms, [id]: { ...state.forms[id], ...values } } });
}

/** @param {State} state */
export const shownPuzzle = ({ book }) => book?.puzzles[book.at] ?? null;

/** @param {State} state A wide page shows both panes, and its picture belongs to the one for checking. */
export const paneOfPicture = ({ isNarrow, pane }) => (isNarrow ? pane : "check");

/** @param {Book | null} book */
export const isCorrected = (book) =>
  book?.puzzles.some((each) => each.isGridEdited || each.isListEdited || each.dismissed.length > 0) ?? false;

/** @param {Puzzle} puzzle What was said of its reading and its list, less what the user has settled. */
export function openRemarks({ remarks, listFile, dismissed, isListEdited }) {
  const own = remarks.filter(({ kind }) => !(kind === "missing" && isListEdited));
  return [...own, ...(listFile?.remarks ?? [])].filter(({ text }) => !dismissed.includes(text));
}

/**
 * Puts another book in place of this one, as a step that can be undone.
 * @param {Book} book
 * @param {string} run steps in a row with the same name are undone as one
 * @param {Partial<State>} more
 */
export function step(book, run = "", more = {}) {
  const goesOn = run !== "" && run === state.lastEdit;
  const past = goesOn || !state.book ? state.past : [...state.past, state.book].slice(-MOST_UNDONE);
  update({ book, past, future: [], lastEdit: run, ...more });
}

/**
 * Changes the puzzle with this id, which may no longer be the one that is shown, or even in the book.
 * @param {number} id
 * @param {(puzzle: Puzzle) => Partial<Puzzle>} change
 */
export function edit(id, change, run = "") {
  const { book } = state;
  if (!book?.puzzles.some((each) => each.id === id)) return;
  const puzzles = book.puzzles.map((each) => (each.id === id ? { ...each, ...change(each) } : each));
  step({ ...book, puzzles }, run && `${id} ${run}`);
}

/** @param {"past" | "future"} from Takes the last book there, and turns to the puzzle that then changes. */
export function travel(from) {
  const [book, other] = [state.book, state[from].at(-1)];
  if (!book || !other) return;
  const to = from === "past" ? "future" : "past";
  const changed = other.puzzles.map((each, at) => each !== book.puzzles[at]);
  const at = other.source !== book.source ? other.at : changed[book.at] ? book.at : changed.indexOf(true);
  update({
    book: { ...other, at: Math.max(at, 0) },
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], book],
    lastEdit: "",
  });
}
