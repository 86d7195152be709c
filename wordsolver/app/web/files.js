// The files that the user takes away: keys, and new word searches.

/** @import { State } from "./state.js" */
import { element } from "./dom.js";
import { ask, json, post } from "./server.js";
import { current, fillIn, openRemarks, shownPuzzle } from "./state.js";
import { counted, tell, whileBusy } from "./tasks.js";

/** @param {State} state What the download form asks for, as far as this book can give it. */
export function savingOf(state) {
  const form = state.forms.saving ?? {};
  const format = form.format === "jpg" && !shownPuzzle(state)?.picture ? "pdf" : String(form.format);
  const hasBook = (state.book?.puzzles.length ?? 0) > 1 && format !== "jpg";
  return { format, hasBook, isWhole: hasBook && form.scope === "all" };
}

/** @param {Blob} file @param {string} download its name */
function hand(file, download) {
  const href = URL.createObjectURL(file);
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadKey() {
  const state = current();
  const { book, dictionary, forms } = state;
  if (!book) return;
  const { format, isWhole } = savingOf(state);
  const puzzles = isWhole ? book.puzzles : book.puzzles.slice(book.at, book.at + 1);
  const perPage = isWhole ? Number(forms.saving?.perPage) : 1;
  /** @param {object[]} sheets */
  const form = (sheets) => ({
    ...forms.saving,
    format,
    perPage,
    tellsAll: true,
    puzzles: puzzles.map((puzzle, at) => ({
      ...sheets[at],
      number: puzzle.number,
      lost: puzzle.lost,
      doubts: puzzle.doubts,
      unsure: openRemarks(puzzle).flatMap(({ isCaution, text }) => (isCaution ? [text] : [])),
      ...(format === "jpg" && { centres: puzzle.centres, picture: puzzle.picture }),
    })),
  });
  const stem = book.name.replace(/\.[^.]*$/, "") || "puzzle";
  const number = puzzles.length < book.puzzles.length ? `-${puzzles[0]?.number}` : "";
  return whileBusy("Making the key…", async (signal) =>
    hand(await ask("key", puzzles, dictionary, form, signal), `${stem}${number}-key.${format}`),
  );
}

export function makeSearch() {
  const { making = {}, defaults } = current().forms;
  if (!String(making.list).trim()) return tell("Type the words to hide first.", true);
  const body = JSON.stringify({ ...making, language: defaults?.language });
  const name =
    String(making.title)
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "") || "word-search";
  /** @param {string} size */
  const resized = (size) => ({
    label: `Make it ${size}`,
    run: () => {
      fillIn("making", { size });
      makeSearch();
    },
  });
  return whileBusy(
    "Making the puzzle…",
    async (signal) => {
      const { file, words, notes } = await json(post("make", body, {}, signal));
      hand(new Blob([Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0))]), `${name}.pdf`);
      tell([`Made ${name}.pdf, with ${counted(words, "word")} and its key.`, ...notes].join(" "));
    },
    (remedies) =>
      remedies
        .filter(({ option }) => option === "shape")
        .map(({ value }) => resized(String(value).replace(/:.*/, ""))),
  );
}
