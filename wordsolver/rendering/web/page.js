// The saved page: shows one puzzle at a time in the viewer.
//
// The address holds the puzzle's number and whether the answers are hidden, as in `#3&hidden`. The revealed
// words are in the history's entry, where they outlive a reload, and do not show in the address.

import { find } from "./dom.js";
import { Viewer } from "./viewer.js";

const main = find(document, "main", HTMLElement);
const pager = document.querySelector("nav");
const originals = [main, ...[...document.querySelectorAll("template")].map(({ content }) => content)].map(
  (parent) => find(parent, ".viewer", HTMLElement),
);
const startsHidden = originals[0].classList.contains("hiding");

/** @type {Record<number, string[]>} By puzzle, from 0. */
const revealed = history.state?.revealed ?? {};
let isHiding = startsHidden;
/** @type {{at: number, viewer: Viewer} | undefined} */
let current;

/** @param {number} at */
function viewerOf(at) {
  const viewer = new Viewer(/** @type {HTMLElement} */ (originals[at].cloneNode(true)), {
    onHints(hints) {
      isHiding = hints.isHiding;
      revealed[at] = hints.revealed;
      remember(at);
    },
  });
  viewer.setHints({ isHiding, revealed: revealed[at] ?? [] });
  return viewer;
}

/** @param {number} at */
function remember(at) {
  const parts = [at > 0 && at + 1, isHiding !== startsHidden && (isHiding ? "hidden" : "shown")];
  history.replaceState({ revealed }, "", `#${parts.filter(Boolean).join("&")}`);
}

/** @param {number} wanted */
function turnTo(wanted) {
  const at = Math.max(0, Math.min(wanted, originals.length - 1));
  if (at === current?.at) {
    current.viewer.setHints({ isHiding, revealed: revealed[at] ?? [] });
  } else {
    current?.viewer.close();
    current = { at, viewer: viewerOf(at) };
    main.replaceChildren(current.viewer.root);
  }
  if (!pager) return;
  find(pager, "select", HTMLSelectElement).selectedIndex = at;
  find(pager, "#place", HTMLElement).textContent = `${at + 1} of ${originals.length}`;
  // Not `disabled`, which would take the focus from the button.
  find(pager, "#previous", HTMLElement).setAttribute("aria-disabled", `${at === 0}`);
  find(pager, "#next", HTMLElement).setAttribute("aria-disabled", `${at === originals.length - 1}`);
}

function followAddress() {
  const parts = location.hash.slice(1).split("&");
  isHiding = parts.includes("hidden") || (startsHidden && !parts.includes("shown"));
  turnTo(Number(parts.find((part) => /^\d+$/.test(part)) ?? 1) - 1);
}

/** @param {HTMLElement} pager */
function listenTo(pager) {
  const choice = find(pager, "select", HTMLSelectElement);
  const turnBy = (/** @type {number} */ step) => {
    turnTo(choice.selectedIndex + step);
    remember(choice.selectedIndex);
  };
  choice.addEventListener("change", () => turnBy(0));
  find(pager, "#previous", HTMLElement).addEventListener("click", () => turnBy(-1));
  find(pager, "#next", HTMLElement).addEventListener("click", () => turnBy(1));

  // A printer gets the whole book.
  window.addEventListener("beforeprint", () => {
    for (const at of originals.keys()) {
      if (!current || at === current.at) continue;
      const copy = viewerOf(at);
      copy.close();
      if (at < current.at) current.viewer.root.before(copy.root);
      else main.append(copy.root);
    }
  });
  window.addEventListener("afterprint", () => {
    for (const puzzle of [...main.children]) if (puzzle !== current?.viewer.root) puzzle.remove();
  });
}

followAddress();
window.addEventListener("hashchange", () => {
  followAddress();
  remember(current?.at ?? 0);
});
if (pager) listenTo(pager);
document.documentElement.className = "";
