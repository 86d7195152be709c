// What the user brings: a puzzle, its list, or a dictionary.

/** @import { Offer, Options, Puzzle, Reading, Remark, Remedy } from "./state.js" */
import { rowsOf } from "./cells.js";
import { compile, json, post, Refused } from "./server.js";
import { current, edit, isCorrected, NO_OPTIONS, shownPuzzle, step, update } from "./state.js";
import { confirmed, counted, goTo, tell, whenFree, whileBusy } from "./tasks.js";

/** @typedef {{ words: string[], list: string | null, remarks: Remark[], spelled: number, isDictionary?: true }} List */

const MOST_CELLS_SENT = 5000; // of the grid that helps to read a list. They go in the address

/** @type {Record<string, string>} */
export const LAYOUT_LABELS = {
  rows: "Read them as plain rows",
  shape: "Read the gaps as holes",
  titled: "The first line is a title",
  lines: "Keep each line whole",
  words: "Split at every space",
};

let lastId = 0;

/** @param {Blob} source */
const nameOf = (source) => (source instanceof File ? source.name : "");

/** @param {Blob} words */
const asFile = (words) => new File([words], nameOf(words) || "pasted words");

/** @returns {Options} Only the first screen's choices reach a new puzzle, and nothing of the last one. */
function firstOptions() {
  const { game, language } = current().forms.defaults ?? {};
  return { ...NO_OPTIONS, game: String(game), language: String(language) };
}

/** @param {Remedy[]} remedies @param {(layout: string) => void} use @returns {Offer[]} */
export function layoutOffers(remedies, use) {
  return remedies
    .filter(({ option }) => option === "layout")
    .map(({ value }) => ({
      label: LAYOUT_LABELS[String(value)] ?? String(value),
      run: () => use(String(value)),
    }));
}

/** @param {Blob} source @param {Options} options @param {AbortSignal} signal @returns {Promise<Reading[]>} */
async function read(source, { game, language, layout }, signal) {
  const query = { name: nameOf(source), game: game === "any" ? "" : game, language, layout };
  return (await json(post("read", source, query, signal))).puzzles;
}

/** @param {Blob} source @param {Reading[]} readings @param {Options} options Resolves to whether it was opened. */
async function open(source, readings, options) {
  if (isCorrected(current().book) && !(await confirmed("Replace the puzzle that you have corrected?")))
    return false;
  const unedited = {
    options: { ...options, layout: "" },
    list: null,
    listFile: null,
    dismissed: [],
    asRead: null,
    isGridEdited: false,
    isListEdited: false,
  };
  const puzzles = readings.map((reading) => ({ ...reading, ...unedited, id: ++lastId }));
  const [first] = puzzles;
  const [doubt] = first?.doubts ?? [];
  const cell = doubt ? doubt.row * (first?.grid[0]?.length ?? 0) + doubt.col : 0;
  const book = { source, name: nameOf(source), layout: options.layout, puzzles, at: 0 };
  step(book, "", { pane: doubt ? "check" : "answers", cell });
  goTo("work");
  document.getElementById("outcome")?.focus();
  return true;
}

/** @param {Blob} source @param {File} [second] its list, or the other way round */
export function openPuzzle(source, second, options = firstOptions()) {
  /** @param {Remedy[]} remedies */
  function offers(remedies) {
    const asDictionary =
      source instanceof File ? [{ label: "Use it as a dictionary", run: () => useDictionary([source]) }] : [];
    return remedies.length
      ? layoutOffers(remedies, (layout) => openPuzzle(source, second, { ...options, layout }))
      : asDictionary;
  }
  return whileBusy(
    `Reading ${nameOf(source) || "the puzzle"}…`,
    async (signal) => {
      const files = second ? [source, second] : [source];
      const tries = [];
      for (const file of files) tries.push(await attempt(read(file, options, signal)));
      // A list of words of one length reads as a grid too, so the one with more cells is the puzzle.
      const cells = tries.map((each) => (each instanceof Refused ? 0 : (each[0]?.grid.flat().length ?? 0)));
      const at = cells.indexOf(Math.max(...cells));
      const [file = source, readings = [], list] = [files[at], tries[at], files[1 - at]];
      if (readings instanceof Refused) {
        if (second || !readings.remedies.some(({ option }) => option === "words")) throw readings;
        await takeDictionary([asFile(source)], options, signal);
        return current().message || tell(`${current().dictionary?.name} is now the dictionary.`);
      }
      const puzzle = (await open(file, readings, options)) && shownPuzzle(current());
      if (puzzle && list) await useList(puzzle, list, await readList(puzzle, list, signal), signal);
    },
    offers,
  );
}

/** @template T @param {Promise<T>} request A refusal of the file itself is an outcome, and is not thrown. */
async function attempt(request) {
  try {
    return await request;
  } catch (error) {
    if (error instanceof Refused && [413, 422].includes(error.status)) return error;
    throw error;
  }
}

/**
 * The game and the language bear on how a file is read. What the user has corrected stays as it is.
 * @param {Puzzle[]} puzzles some of the book's, which have the same options
 */
export function readAgain(puzzles) {
  const { book } = current();
  const [first] = puzzles;
  if (!book || !first || puzzles.every((each) => each.isGridEdited)) return;
  return whileBusy("Reading it again…", async (signal) => {
    const { game, language } = first.options;
    /** @param {Puzzle} puzzle The user may have changed it while this waited. */
    const isWanted = ({ id, options, isGridEdited }) =>
      !isGridEdited &&
      options.game === game &&
      options.language === language &&
      puzzles.some((each) => each.id === id);
    if (!current().book?.puzzles.some(isWanted)) return;
    const readings = await attempt(read(book.source, { ...first.options, layout: book.layout }, signal));
    const now = current().book;
    if (readings instanceof Refused || readings.length !== now?.puzzles.length) return;
    const fresh = now.puzzles.map((puzzle, at) =>
      isWanted(puzzle)
        ? { ...puzzle, ...readings[at], ...(puzzle.isListEdited && { words: puzzle.words }) }
        : puzzle,
    );
    // It is a part of the step that changed the options.
    update({ book: { ...now, puzzles: fresh } });
  });
}

/** @param {Puzzle} puzzle @param {Blob} file @param {AbortSignal} signal @returns {Promise<List>} */
function readList({ grid, options }, file, signal, layout = "") {
  const rows = rowsOf(grid.slice(0, Math.ceil(MOST_CELLS_SENT / (grid[0]?.length ?? 1))));
  return json(
    post("words", file, { name: nameOf(file), rows, language: options.language, layout, short: "" }, signal),
  );
}

/**
 * Nothing of the puzzle's last list stays.
 * @param {number} id
 * @param {Partial<Puzzle>} fresh
 */
function replaceList(id, fresh = {}) {
  const blank = { words: [], list: null, listFile: null, isListEdited: true };
  edit(id, ({ options }) => ({ ...blank, options: { ...options, layout: "" }, ...fresh }));
}

/** @param {Puzzle} puzzle @param {Blob} file @param {List} list @param {AbortSignal} signal */
async function useList({ id, options }, file, { words, list, remarks, isDictionary }, signal) {
  if (!isDictionary) return replaceList(id, { words, list, listFile: { file, remarks } });
  await takeDictionary([asFile(file)], options, signal);
  replaceList(id);
}

/** @param {Blob[]} files The list of the puzzle that is shown now, whichever is shown when it has been read. */
export function bringList(files, layout = "") {
  const [puzzle, [file]] = [shownPuzzle(current()), files];
  if (!puzzle || !file) return;
  if (files.some(isOnlyADictionary)) return useDictionary(/** @type {File[]} */ (files), puzzle);
  return whileBusy(`Reading ${nameOf(file) || "the words"}…`, async (signal) =>
    useList(puzzle, file, await readList(puzzle, file, signal, layout), signal),
  );
}

/** @param {Blob} file */
const isOnlyADictionary = (file) => /\.(dic|aff|lex)(\.gz)?$/i.test(nameOf(file));

/** @param {File[]} files @param {Options} options @param {AbortSignal} signal */
async function takeDictionary(files, options, signal) {
  const affixes = files.find((file) => /\.aff(\.gz)?$/i.test(file.name));
  const words = files.find((file) => file !== affixes);
  if (!words) throw new Refused("Choose the .aff file and its .dic file together.", 422);
  const { count, notes } = await compile({ words, affixes }, options, signal);
  update({ dictionary: { id: ++lastId, name: words.name, count, words, affixes } });
  const lacksAffixes = !affixes && /\.dic$/i.test(words.name) && notes.length > 0;
  if (lacksAffixes)
    tell(`${words.name} gave only ${counted(count, "stem")}. Choose its .aff file with it.`, true);
  else tell(notes.join(". "));
}

/** @param {File[]} files @param {Puzzle | null} puzzle one that is to use it in place of its own list */
export function useDictionary(files, puzzle = null) {
  return whileBusy(`Reading ${files[0]?.name}…`, async (signal) => {
    await takeDictionary(files, puzzle?.options ?? firstOptions(), signal);
    if (puzzle?.words.length || puzzle?.list) replaceList(puzzle.id);
  });
}

/** @param {File[]} files Files that were dropped, pasted or chosen, whatever they hold. */
export function bringFiles(files) {
  const inView = () => (current().screen === "work" ? shownPuzzle(current()) : null);
  const [before, source] = [inView(), current().book?.source];
  const [file, second, third] = files.filter((each) => !isOnlyADictionary(each));
  if (third) return tell("Bring one puzzle or book at a time, and its list if it has one.", true);
  whenFree(() => {
    // If a puzzle was still being read when they came, they belong to that one.
    const puzzle = current().book?.source === source ? before : inView();
    if (files.some(isOnlyADictionary)) useDictionary(files.filter(isOnlyADictionary), file ? null : puzzle);
    if (file && puzzle && !second) bringBeside(puzzle, file);
    else if (file) openPuzzle(file, second);
  });
}

/** @param {Puzzle} puzzle @param {File} file It is the puzzle's list, unless it holds a puzzle itself. */
function bringBeside(puzzle, file) {
  whileBusy(`Reading ${file.name}…`, async (signal) => {
    // A picture is slow to read, so it is read as a list only if it holds no puzzle.
    const list = /^image\/|pdf$/.test(file.type) ? null : await attempt(readList(puzzle, file, signal));
    const asList = list instanceof Refused ? null : list;
    const readings = await attempt(read(file, firstOptions(), signal));
    if (!(readings instanceof Refused)) {
      // Words of one length read as a grid too.
      const isDoubted = readings[0]?.remarks.some((each) => each.isCaution);
      const isList =
        asList && (isDoubted || (!asList.isDictionary && 2 * asList.spelled >= asList.words.length));
      if (readings[0]?.words.length || !isList) return open(file, readings, firstOptions());
    }
    if (list instanceof Refused) throw list;
    const words = list ?? (await readList(puzzle, file, signal));
    if (words.isDictionary || 4 * words.spelled >= words.words.length)
      return useList(puzzle, file, words, signal);
    const text = `${file.name} holds no puzzle, and few of its words are in this grid.`;
    const offers = [{ label: "Use it as the list", run: () => useList(puzzle, file, words, signal) }];
    update({ message: { text, offers, isError: true } });
  });
}
