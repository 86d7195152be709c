/**
 * The first element that matches, which must exist and be of this type.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${type.name} at ${selector}`);
}

/**
 * The nearest element that matches, at or above an event's target.
 * @param {Event} event
 * @param {string} selector
 */
export function targetOf({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}
