// A message over the page. There is one at a time.

import { make } from "./dom.js";

/** Milliseconds that a message stays, and more for each of its lines. */
const STAY = 3500;
const STAY_PER_LINE = 1500;

/** @type {number | undefined} */
let timer;

/**
 * Shows some lines, or with none takes the last message away.
 * @param {string[]} lines
 * @param {{ refused?: boolean, stays?: boolean, button?: HTMLElement }} [how]
 */
export function toast(lines, { refused = false, stays = refused, button } = {}) {
  const holder = document.getElementById("toasts");
  clearTimeout(timer);
  holder?.replaceChildren();
  if (lines.length === 0) return;
  const close = make("button", { className: "quiet", ariaLabel: "Dismiss", onclick: () => toast([]) }, "×");
  const text = make("div", {}, ...lines.map((line) => make("p", {}, line)));
  holder?.append(make("div", { className: refused ? "toast refused" : "toast" }, text, button ?? "", close));
  if (!stays) timer = setTimeout(() => toast([]), STAY + STAY_PER_LINE * Math.min(lines.length, 6));
}
