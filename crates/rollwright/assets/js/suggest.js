// A field with `data-suggest` offers what the server's search finds for its text.

import { on } from "./dom.js";
import { suggestions } from "./requests.js";

/** @type {WeakMap<HTMLInputElement, string>} The list that each field has while it is empty. */
const usual = new WeakMap();

/**
 * A browser hides an option unless its value or its label holds what was typed.
 * @param {string} name
 * @param {string} typed
 */
function option(name, typed) {
  return new Option(name.toLowerCase().includes(typed.toLowerCase()) ? "" : `${name}, for ${typed}`, name);
}

on("input", async ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.suggest) return;
  const text = target.value;
  if (!usual.has(target)) usual.set(target, target.getAttribute("list") ?? "");
  if (!text) return target.setAttribute("list", usual.get(target) ?? "");
  /** @type {string[]} */
  const names = await suggestions(target.dataset.suggest, { text });
  if (text !== target.value) return;
  document.getElementById("suggested")?.replaceChildren(...names.map((name) => option(name, text)));
  target.setAttribute("list", "suggested");
});
