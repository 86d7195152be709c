// Changes that the user makes to the puzzle that is shown. Each can be undone.

/** @import { Options, Puzzle, Remark } from "./state.js" */
import { readAgain } from "./bringing.js";
import { cellOf, rowsOf, withCell, withGrid } from "./cells.js";
import { byId } from "./dom.js";
import { buttonAt } from "./proof.js";
import { json, post } from "./server.js";
import { current, edit, fillIn, NO_OPTIONS, shownPuzzle, step, update } from "./state.js";
import { closeDialog } from "./tasks.js";

/** @param {(puzzle: Puzzle) => Partial<Puzzle>} change */
function editShown(change, run = "") {
  const puzzle = shownPuzzle(current());
  if (puzzle) edit(puzzle.id, change, run);
}

/** @param {number} at */
export function turnTo(at) {
  const { book } = current();
  if (book?.puzzles[at]) update({ book: { ...book, at }, cell: 0, lastEdit: "" });
}

/** @param {(text: string) => string} change of the cell that is being checked */
export function correctCell(change) {
  const { cell } = current();
  editShown((puzzle) => withCell(puzzle, cell, change(cellOf(puzzle, cell).text)), `cell ${cell}`);
}

export const focusCell = () => buttonAt(current().cell)?.focus();

// A phone's keyboard would cover the other readings, which are quicker.
export const focusEditor = () =>
  /** @type {HTMLElement} */ (byId("readings").firstChild ?? byId("cell")).focus();

/** @param {number} from Goes to the first unsure cell from this one on, or else round to the start. */
export function goToDoubt(from) {
  const state = current();
  const { doubts = [], grid = [] } = shownPuzzle(state) ?? {};
  const cells = doubts.map(({ row, col }) => row * (grid[0]?.length ?? 0) + col);
  update({ pane: "check", cell: cells.find((at) => at >= from) ?? cells[0] ?? state.cell });
  focusCell();
  if (byId("readings").firstChild) focusEditor();
}

/** @param {string} list */
export const typeList = (list) => editShown(() => ({ list, isListEdited: true }), "list");

/** @param {Remark} remark */
export function dismiss(remark) {
  editShown(({ dismissed }) => ({ dismissed: [...dismissed, remark.text] }));
}

/** @param {Partial<Options>} changes Another game starts with its own rules. */
export function setOptions(changes) {
  editShown(({ options }) => {
    const { language, accents, layout } = options;
    return {
      options: {
        ...("game" in changes ? { ...NO_OPTIONS, language, accents, layout } : options),
        ...changes,
      },
    };
  });
  const puzzle = shownPuzzle(current());
  if (puzzle && ("game" in changes || "language" in changes)) readAgain([puzzle]);
}

export function useOptionsForAll() {
  const { book } = current();
  const options = shownPuzzle(current())?.options;
  if (!book || !options) return;
  const puzzles = book.puzzles.map((each) => ({ ...each, options }));
  step({ ...book, puzzles });
  readAgain(puzzles);
}

export function startRetyping() {
  fillIn("retyping", { rows: rowsOf(shownPuzzle(current())?.grid ?? []), error: "" });
  update({ dialog: "retyping" });
}

// If the rows are no grid, the dialog stays open with them.
export async function finishRetyping() {
  const [puzzle, rows] = [shownPuzzle(current()), String(current().forms.retyping?.rows)];
  if (!puzzle || rows === rowsOf(puzzle.grid)) return closeDialog();
  try {
    const { grid, isMirrored } = await json(post("grid", rows, {}));
    if (current().dialog !== "retyping") return;
    edit(puzzle.id, (now) => ({ ...withGrid(now, grid), isMirrored: isMirrored && !now.picture }));
    closeDialog();
  } catch (error) {
    fillIn("retyping", { error: error instanceof Error ? error.message : String(error) });
  }
}
