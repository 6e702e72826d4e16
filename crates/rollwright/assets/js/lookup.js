// The dialog that looks anything up.

import { base, closest } from "./dom.js";

const dialog = document.querySelector("dialog#lookup");
const input = dialog?.querySelector("input");
const found = document.getElementById("looked-up");

/** Milliseconds without a key before a search. */
const PAUSE = 120;

/** @type {number | undefined} */
let typing;
/** Counts the searches, so that a late answer does not replace a newer one. */
let asked = 0;
/** @type {Record<string, string>} Where the name stood, if one was tapped and nothing has been typed since. */
let where = {};

/** @param {string} [open] The place of the result to show, if not the best. */
async function show(open = "") {
  const own = ++asked;
  found?.classList.add("stale");
  const response = await fetch(`${base}/lookup?${new URLSearchParams({ q: input?.value ?? "", open, ...where })}`).catch(() => undefined);
  const page = await (response?.ok ? response.text() : "<p>The table cannot be reached.</p>");
  if (own !== asked || !found) return;
  found.classList.remove("stale");
  found.replaceChildren(...new DOMParser().parseFromString(page, "text/html").body.childNodes);
  const pressed = found.querySelector("[aria-pressed=true]");
  if (open && pressed instanceof HTMLElement) pressed.focus();
}

/**
 * @param {string} name
 * @param {{ before: string, after: string, in: string }} place
 */
export function lookUp(name, place) {
  if (!(dialog instanceof HTMLDialogElement) || !input) return;
  [input.value, where] = [name, place];
  dialog.showModal();
  // A phone's keyboard would cover the card.
  input.blur();
  show();
}

input?.addEventListener("input", () => {
  where = {};
  clearTimeout(typing);
  typing = setTimeout(show, PAUSE);
});
input?.addEventListener("keydown", ({ key }) => key === "Enter" && input.blur());
document.getElementById("look-up")?.addEventListener("click", () => {
  where = {};
  input?.select();
  show();
});
dialog?.addEventListener("click", (event) => {
  const topic = closest(event, ".topics button");
  if (topic instanceof HTMLButtonElement) show(topic.value);
});
dialog?.addEventListener("click", (event) => {
  const fold = closest(event, "summary")?.parentElement;
  // What opens at the foot of a card would be out of sight.
  if (fold) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});
