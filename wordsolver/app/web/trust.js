// What the page says of how far the answers can be trusted, and the buttons that may help.

/** @import { Answer, Offer, Puzzle, Refusal, Remedy, State } from "./state.js" */
import { solveAgain } from "./answers.js";
import { bringList, LAYOUT_LABELS, layoutOffers, openPuzzle } from "./bringing.js";
import { dismiss, goToDoubt, setOptions } from "./correcting.js";
import { byId, menu } from "./dom.js";
import { NO_OPTIONS, openRemarks, update } from "./state.js";
import { counted, tell } from "./tasks.js";

/** @typedef {{ text: string, offers: Offer[] }} Caution */

/** @param {string} id @param {unknown} value */
const nameIn = (id, value) => [...menu(id).options].find((option) => option.value === value)?.text ?? "";

/** @param {string} id Shows the control that settles something. */
function goToControl(id) {
  update({ pane: "check" });
  byId(id).focus();
  byId(id).scrollIntoView({ block: "center" });
}

/** @param {Remedy[]} remedies @returns {Offer[]} One for each remedy that the page has a control for. */
function offersFor(remedies) {
  const settings = remedies.flatMap(({ option, value }) => {
    const text = typeof value === "string" ? value : "";
    /** @type {Record<string, Offer>} */
    const offers = {
      typed_words: { label: "Add the words", run: () => goToControl("word-list") },
      words: { label: "Choose a dictionary", run: () => byId("dictionary-file").click() },
      wrap: { label: "Let words wrap", run: () => setOptions({ wrap: true }) },
      ignore_accents: { label: "Ignore accents", run: () => setOptions({ accents: true }) },
      language: { label: `Use ${nameIn("language", text)}`, run: () => setOptions({ language: text }) },
      rules: text
        ? { label: `Use ${nameIn("game", text)}`, run: () => setOptions({ game: text }) }
        : { label: "Choose the game", run: () => goToControl("game") },
    };
    return offers[option] ?? [];
  });
  return [...settings, ...layoutOffers(remedies, (layout) => setOptions({ layout }))];
}

/** @param {State} state @param {Puzzle} puzzle @param {Answer | Refusal | undefined} answer @returns {Caution[]} */
export function cautionsOf({ book, isHiding }, puzzle, answer) {
  const cautions = [];
  if (puzzle.doubts.length) {
    const text = `${counted(puzzle.doubts.length, "cell")} may be misread.`;
    cautions.push({ text, offers: [{ label: "Check", run: () => goToDoubt(0) }] });
  }
  const { listFile, options } = puzzle;
  for (const remark of openRemarks(puzzle).filter((each) => each.isCaution)) {
    /** @param {string} layout Reads the file that the remark is about again. */
    function readAs(layout) {
      const { game, language } = options;
      if (listFile?.remarks.includes(remark)) bringList([listFile.file], layout);
      else if (book) openPuzzle(book.source, undefined, { ...NO_OPTIONS, game, language, layout });
    }
    const text = book?.name ? remark.text.replace(`${book.name}: `, "") : remark.text;
    // A remark may quote any part of the file, even its answers.
    const why = isHiding ? [{ label: "Show why", run: () => tell(text) }] : [];
    cautions.push({
      text: `Not sure: ${isHiding ? "a part of this may be misread" : text}`,
      offers: [
        ...why,
        ...layoutOffers(remark.remedies, readAs),
        { label: "It is right", run: () => dismiss(remark) },
      ],
    });
  }
  if (answer && "error" in answer) {
    const offers = answer.isPassing ? [{ label: "Retry", run: solveAgain }] : offersFor(answer.remedies);
    cautions.push({ text: answer.error, offers });
  } else {
    for (const { kind, text, isCaution, remedies } of answer?.remarks ?? []) {
      const offers = offersFor(remedies);
      const shown = isHiding && kind === "unused-cells" ? "Some cells are in no word." : text;
      if (isCaution && (kind !== "missing" || offers.length)) cautions.push({ text: shown, offers });
    }
  }
  return cautions;
}

/** @param {State} state @param {Puzzle} puzzle @param {Answer | undefined} answer The notes that are no caution. */
export function notesOf({ isHiding }, puzzle, answer) {
  const notes = [...openRemarks(puzzle), ...(answer?.remarks ?? [])].filter((each) => !each.isCaution);
  if (isHiding && notes.length) return ["The notes are hidden, as they may tell where a word is."];
  return [...new Set(notes.map(({ text }) => text))];
}

/** @param {string} game Which options a game has. */
export function optionsOf(game) {
  const isBoard = !["search", "strands"].includes(game);
  return {
    accents: true,
    wrap: game !== "strands",
    bends: game === "search",
    swaps: isBoard,
    count: game === "strands",
    isBoard,
  };
}

/**
 * All that bears on the answers beside the grid: the game, the words, and each option that is on.
 * @param {State} state
 * @param {Puzzle} puzzle
 * @param {Answer} answer
 * @returns {Offer[]}
 */
export function chipsOf({ dictionary }, { options }, { game, listed }) {
  const has = optionsOf(game);
  const isPlain = game === "search" && listed > 0;
  const words = dictionary?.name ?? "English words";
  const chips = [
    !isPlain && {
      label: nameIn("game", game) + (options.game === "any" ? " (a guess)" : ""),
      run: () => goToControl("game"),
    },
    !listed && { label: words, run: () => goToControl("choose-dictionary-here") },
    options.language && { label: nameIn("language", options.language), run: () => goToControl("language") },
    options.accents && { label: "No accents ✕", run: () => setOptions({ accents: false }) },
    has.wrap && options.wrap && { label: "Wraps ✕", run: () => setOptions({ wrap: false }) },
    has.bends && options.bends && { label: "Bends ✕", run: () => setOptions({ bends: false }) },
    options.layout && { label: `${LAYOUT_LABELS[options.layout]} ✕`, run: () => setOptions({ layout: "" }) },
    has.count &&
      options.count && {
        label: `${counted(options.count, "answer")} ✕`,
        run: () => setOptions({ count: 0 }),
      },
  ];
  return chips.filter((chip) => typeof chip === "object");
}
