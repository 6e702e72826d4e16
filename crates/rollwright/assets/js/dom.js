// Typed shorthands for the document.

/** The path that this seat's pages are under. */
export const base = document.body.dataset.base ?? "";

/** The fields that take keys for themselves. */
export const TAKES_KEYS = "textarea, select, input:not([type=checkbox], [type=radio])";

/** The campaign that the page shows. */
export function campaign() {
  return document.body.dataset.campaign ?? "";
}

/** Tells this page from any other, also one at the same address in another campaign. */
export function pageNow() {
  return `${campaign()} ${location.href}`;
}

/**
 * @param {string | undefined} id
 * @returns {HTMLFormElement | undefined}
 */
export function formNamed(id) {
  const form = document.getElementById(id ?? "");
  return form instanceof HTMLFormElement ? form : undefined;
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement[]}
 */
export function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The nearest element around an event's target.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Listens on the document, so that a listener outlives every update.
 * @template {keyof DocumentEventMap} Name
 * @param {Name} name
 * @param {(event: DocumentEventMap[Name]) => unknown} listener
 */
export function on(name, listener) {
  document.addEventListener(name, listener);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
