// The viewer's list: a button for each answer, and for each reason that a word is missing.

import { find, targetOf } from "./dom.js";

/** @import { Answer, Detour, Key, Mark } from "./key.js" */

/**
 * @typedef {object} ListEvents
 * @property {(mark: Mark | null) => void} onPoint The mouse is over another button, or over none.
 * @property {(mark: Mark) => void} onFocus The keyboard has reached a button.
 * @property {(mark: Mark, isTap: boolean) => void} onPress `isTap` is false for Enter and Space.
 */

const BATCH = 480; // words are laid out this many at a time

export class ListPane {
  /** @type {Map<Answer, Detour | null>} */
  #listed = new Map();
  /** @type {Map<Answer, string>} Each answer's own note of its wildcards, while a detour's replaces it. */
  #ownNotes = new Map();
  #laidOut = BATCH;

  /**
   * @param {HTMLElement} root
   * @param {Key} key
   * @param {ListEvents} events
   * @param {AbortSignal} closed
   */
  constructor(root, key, events, closed) {
    this.key = key;
    this.element = find(root, "#list", HTMLElement);
    this.more = find(root, "#more", HTMLButtonElement);
    this.#listen(events);
    this.#growNearEnd(closed);
  }

  /**
   * @param {Map<Answer, Detour | null>} listed
   * @param {Set<string>} revealed
   */
  show(listed, revealed) {
    for (const answer of this.key.answers) {
      const detour = listed.get(answer);
      if (detour || this.#ownNotes.has(answer)) this.#noteDetour(answer, detour);
      answer.button.parentElement?.toggleAttribute("hidden", !listed.has(answer));
      answer.button.classList.toggle("revealed", revealed.has(answer.word));
    }
    this.#listed = listed;
    this.#layOut(this.#laidOut);
  }

  /** @param {Mark | null} mark */
  light(mark) {
    this.element.querySelector(".lit")?.classList.remove("lit");
    mark?.button.classList.add("lit");
  }

  /** Call this before showing the results of another filter. */
  backToTop() {
    this.#laidOut = BATCH;
    this.element.scrollTop = 0;
  }

  /** @param {Answer} answer */
  scrollTo(answer) {
    this.#layOut(Math.max(this.#laidOut, [...this.#listed.keys()].indexOf(answer) + 1));
    answer.button.scrollIntoView({ block: "nearest" });
  }

  /**
   * The word that has the focus is always laid out, or it would lose it.
   * @param {number} count
   */
  #layOut(count) {
    const buttons = [...this.#listed.keys()].map(({ button }) => /** @type {Element} */ (button));
    this.#laidOut = Math.max(count, buttons.indexOf(document.activeElement ?? this.more) + 1);
    for (const [at, button] of buttons.entries()) {
      button.parentElement?.classList.toggle("later", at >= this.#laidOut);
    }
    this.more.hidden = buttons.length <= this.#laidOut;
  }

  /**
   * A detour may use other wildcards than the word's own path, and where tiles score it may be worth less.
   * @param {Answer} answer
   * @param {Detour | null | undefined} detour
   */
  #noteDetour(answer, detour) {
    const { tracer } = this.key;
    let note = answer.button.querySelector(".wild");
    if (!note) {
      note = Object.assign(document.createElement("span"), { className: "secret wild" });
      find(answer.button, "small", HTMLElement).append(" ", note);
    }
    const own = this.#ownNotes.get(answer) ?? note.textContent;
    answer.button.classList.toggle("detoured", Boolean(detour));
    if (detour) {
      const wild = [...detour].filter(([cell]) => tracer?.isWild(cell)).map(([, letter]) => letter);
      note.textContent = `${tracer?.pathsScore ? "at best " : ""}${wild.length ? `?=${wild}` : ""}`.trim();
      this.#ownNotes.set(answer, own);
    } else {
      note.textContent = own;
      this.#ownNotes.delete(answer);
    }
  }

  /** @param {ListEvents} events */
  #listen({ onPoint, onFocus, onPress }) {
    /** @type {Map<Element | null, Mark>} */
    const marks = new Map([...this.key.nearMisses, ...this.key.answers].map((mark) => [mark.button, mark]));
    const markAt = (/** @type {Event} */ event) => marks.get(targetOf(event, "button")) ?? null;
    // Not pointerover, which also fires when the list scrolls under a resting mouse.
    this.element.addEventListener("pointermove", (event) =>
      onPoint(event.pointerType === "touch" ? null : markAt(event)),
    );
    this.element.addEventListener("pointerleave", () => onPoint(null));
    this.element.addEventListener("focusin", (event) => {
      // A tap gives the focus too, but it is the click that follows which chooses or clears.
      const mark = markAt(event);
      if (mark?.button.matches(":focus-visible")) onFocus(mark);
    });
    this.element.addEventListener("click", (event) => {
      const mark = markAt(event);
      if (mark) onPress(mark, event.detail > 0);
    });
  }

  /**
   * Scrolling or tabbing near the end lays out more. The button is for screen readers, which may do neither.
   * @param {AbortSignal} closed
   */
  #growNearEnd(closed) {
    const grow = () => this.#layOut(this.#laidOut + BATCH);
    this.more.addEventListener("click", grow);
    const nearEnd = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && grow(), {
      root: this.element,
      rootMargin: "400px",
    });
    nearEnd.observe(this.more);
    closed.addEventListener("abort", () => nearEnd.disconnect());
  }
}
