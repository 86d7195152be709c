// Small helpers that touch the page only where it differs, so that drawing keeps the focus and the caret.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {(Node | string)[]} children
 */
export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** @param {Element} target @param {Record<string, unknown>} properties */
export function put(target, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
  }
}

/** @param {HTMLInputElement} field */
export const readField = (field) => (field.type === "checkbox" ? field.checked : field.value);

/** @param {HTMLInputElement} field @param {unknown} value */
export function putField(field, value) {
  put(field, field.type === "checkbox" ? { checked: Boolean(value) } : { value: String(value ?? "") });
}

/** @type {WeakMap<Element, unknown[]>} */
const drawnFrom = new WeakMap();

/** @param {Element} target @param {unknown[]} sources Whether they differ from those of the last call. */
export function isStale(target, ...sources) {
  const before = drawnFrom.get(target);
  drawnFrom.set(target, sources);
  return !before || sources.some((source, at) => source !== before[at]);
}
