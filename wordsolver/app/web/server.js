// Requests to the server. It keeps no puzzle, so each request has all that it needs but a dictionary.

/** @import { Dictionary, Options, Puzzle, Remedy } from "./state.js" */

const GONE = 410;

export class Refused extends Error {
  /** @param {string} message @param {number} status is 0 if no reply came @param {Remedy[]} remedies */
  constructor(message, status, remedies = []) {
    super(message);
    this.status = status;
    this.remedies = remedies;
  }

  // Whether the same request may well succeed next time.
  get isPassing() {
    return [0, 408, 500, 503].includes(this.status);
  }
}

/** @param {unknown} error */
export const asRefused = (error) => (error instanceof Refused ? error : new Refused(String(error), 500));

/**
 * @param {string} route
 * @param {Blob | string} body
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 */
export async function post(route, body, query, signal) {
  const limit = Number(document.body.dataset.uploadBytes);
  if (body instanceof Blob && body.size > limit) {
    throw new Refused(`The app takes files of up to ${limit / 1e6} MB.`, 413);
  }
  const parameters = new URLSearchParams([...new URLSearchParams(location.search), ...Object.entries(query)]);
  try {
    const response = await fetch(`${route}?${parameters}`, { method: "POST", body, signal });
    if (response.ok) return await response.blob();
    const { error, remedies } = await response.json();
    throw new Refused(error, response.status, remedies);
  } catch (error) {
    if (error instanceof Refused || signal?.aborted) throw error;
    throw new Refused("The connection to wordsolver was cut. Is it still running?", 0);
  }
}

/** @param {Promise<Blob>} reply */
export const json = async (reply) => JSON.parse(await (await reply).text());

/** @type {WeakMap<File, Map<string, Promise<{ key: string, count: number, notes: string[] }>>>} */
const sent = new WeakMap();

/**
 * Has the server compile a dictionary, once for each way of matching letters.
 * @param {{ words: File, affixes?: File }} files
 * @param {{ language: string, accents: boolean }} options
 * @param {AbortSignal} [signal]
 */
export function compile({ words, affixes }, { language, accents }, signal) {
  const ways = sent.get(words) ?? new Map();
  const way = `${language} ${accents}`;
  if (!ways.has(way)) {
    const query = {
      name: words.name,
      affixes: `${affixes?.size ?? 0}`,
      language,
      accents: accents ? "1" : "",
    };
    const reply = json(post("dictionary", new Blob(affixes ? [affixes, words] : [words]), query, signal));
    sent.set(words, ways.set(way, reply));
    reply.catch(() => ways.delete(way));
  }
  return /** @type {Promise<{ key: string, count: number, notes: string[] }>} */ (ways.get(way));
}

/** @param {Puzzle} puzzle Only the server can tell whether the text in the words box has any words. */
export const mayUseDictionary = ({ list, words }) => list !== null || words.length === 0;

/**
 * A request about some puzzles. If the server has lost the dictionary, it is sent again.
 * @param {string} route
 * @param {Puzzle[]} puzzles
 * @param {Dictionary | null} dictionary
 * @param {(sheets: object[]) => object} form
 * @param {AbortSignal} [signal]
 * @returns {Promise<Blob>}
 */
export async function ask(route, puzzles, dictionary, form, signal, isFirstTry = true) {
  /** @type {string[]} */
  const keys = [];
  for (const puzzle of puzzles) {
    keys.push(dictionary && mayUseDictionary(puzzle) ? (await compile(dictionary, puzzle.options)).key : "");
  }
  const sheets = puzzles.map((puzzle, at) => sheetOf(puzzle, keys[at] ?? ""));
  const query = { dictionaries: [...new Set(keys)].join(",") };
  try {
    return await post(route, JSON.stringify(form(sheets)), query, signal);
  } catch (error) {
    if (!(dictionary && isFirstTry && error instanceof Refused && error.status === GONE)) throw error;
    sent.delete(dictionary.words);
    return ask(route, puzzles, dictionary, form, signal, false);
  }
}

/** @param {Puzzle} puzzle @param {string} dictionary All that its answers depend on. */
export function sheetOf({ title, grid, words, list, options }, dictionary) {
  return { title, grid, ...(list === null ? { words } : { list }), options: { ...options, dictionary } };
}
