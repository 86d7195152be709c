// Keeps the answers up to date. A question is all that they depend on, as one text, and they are filed under
// it. So a slow reply can only ever show for the puzzle and the options that asked.

/** @import { Answer, Puzzle, Refusal, State } from "./state.js" */
import { ask, hasList, json, Refused, sheetOf } from "./server.js";
import { current, shownPuzzle, update } from "./state.js";

const MOST_KEPT = 20;
const TYPING_PAUSE = 60; // milliseconds
const GRACE = 500; // A quick job is left to finish, since stopping it costs the server a warm worker.

/** @type {WeakMap<Puzzle, string>} */
const asText = new WeakMap();
let pending = { question: "", stop: new AbortController() };

/** @param {State} state */
export function questionOf(state) {
  const puzzle = shownPuzzle(state);
  if (!puzzle) return "";
  if (!asText.has(puzzle)) asText.set(puzzle, JSON.stringify(sheetOf(puzzle, "")));
  return `${hasList(puzzle) ? "" : state.dictionary?.id} ${asText.get(puzzle)}`;
}

/** @param {State} state */
export const answerOf = (state) => state.answers.get(questionOf(state));

/** @param {State} state */
export async function keepAnswered(state) {
  const [puzzle, question] = [shownPuzzle(state), questionOf(state)];
  if (!puzzle || state.answers.has(question) || question === pending.question) return;
  const [before, mine] = [pending, { question, stop: new AbortController() }];
  pending = mine;
  setTimeout(() => before.stop.abort(), GRACE);
  await new Promise((resume) => setTimeout(resume, TYPING_PAUSE));
  if (pending !== mine) return;

  /** @type {Answer | Refusal} */
  let answer;
  try {
    answer = await json(
      ask("solve", [puzzle], state.dictionary, ([puzzle]) => ({ puzzle }), mine.stop.signal),
    );
  } catch (error) {
    if (pending !== mine) return;
    const { message, remedies } = error instanceof Refused ? error : new Refused(String(error), 0);
    answer = { error: message, remedies };
  }
  if (pending === mine) pending = { ...mine, question: "" };
  const shown = questionOf(current());
  const kept = [...current().answers].filter(
    ([key], at, all) => key === shown || at > all.length - MOST_KEPT,
  );
  update({ answers: new Map([...kept, [question, answer]]) });
}

export function solveAgain() {
  update({ answers: new Map([...current().answers].filter(([, answer]) => !("error" in answer))) });
}

/** @param {string} word Whether a word is on the grid that is shown, and if not why. */
export async function verdictOn(word) {
  const state = current();
  const puzzle = shownPuzzle(state);
  if (!puzzle) return "";
  const form = (/** @type {object[]} */ [puzzle]) => ({ puzzle, word, isHiding: state.isHiding });
  return /** @type {string} */ ((await json(ask("judge", [puzzle], state.dictionary, form))).verdict);
}
