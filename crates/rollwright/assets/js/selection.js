// The one selection, which the turn order and the target picker share.

import { all, campaign, closest, on } from "./dom.js";
import { acrossReloads } from "./typed.js";

/** @type {Set<string>} */
let selection = new Set();
let turn = currentTurn();
/** @type {string[]} Those whose name was last clicked. */
let clicked = [];

function currentTurn() {
  return `${campaign()} ${all("[data-turn]")[0]?.dataset.turn}`;
}

/** @returns {HTMLInputElement[]} */
function boxes() {
  return /** @type {HTMLInputElement[]} */ (all("input[data-select]"));
}

/**
 * Those whom a box stands for.
 * @param {HTMLInputElement} box
 */
function several(box) {
  return box.dataset.several?.split(" ").filter(Boolean) ?? [box.value];
}

/** @param {Iterable<string>} chosen */
function select(chosen) {
  selection = new Set(chosen);
  for (const box of boxes()) box.checked = selection.has(box.value);
  for (const box of /** @type {HTMLInputElement[]} */ (all("input[data-several]"))) {
    const count = several(box).filter((who) => selection.has(who)).length;
    box.checked = count > 0 && count === several(box).length;
    box.indeterminate = count > 0 && !box.checked;
  }
  for (const element of all("[data-marks]")) element.classList.toggle("marked", selection.has(element.dataset.marks ?? ""));
}

/** @returns {string[]} Each selected combatant, as a field names it. */
export function selected() {
  return [...selection];
}

/** @param {string[]} [used] Those to take out of the selection, if not all. */
export function deselect(used = selected()) {
  select(selected().filter((who) => !used.includes(who)));
}

on("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.matches("[data-select], [data-several]")) return;
  if (target.checked) select([...selection, ...several(target)]);
  else deselect(several(target));
});

on("click", (event) => {
  const only = closest(event, "[data-only]")?.dataset.only;
  if (only) select((clicked = only.split(" ")));
  // Whoever was clicked to bring up its actions is not thereby their target.
  const isOnlyClicked = selection.size === 1 || selected().every((who) => clicked.includes(who));
  if (isOnlyClicked && selection.has(closest(event, "[data-not]")?.dataset.not ?? "")) deselect();
  const side = closest(event, "[data-side]")?.dataset.side;
  if (!side) return;
  const members = new Set(boxes().filter((box) => box.dataset.select === side).map((box) => box.value));
  const isSelected = members.size === selection.size && selected().every((who) => members.has(who));
  select(isSelected ? [] : members);
});

/** Lets go of those who are gone, and of everyone once the turn has passed. */
function prune() {
  const present = new Set(boxes().map((box) => box.value));
  select(turn === currentTurn() ? selected().filter((who) => present.has(who)) : []);
  turn = currentTurn();
}

document.addEventListener("drawn", prune);

const earlier = acrossReloads("selection", () => ({ turn, chosen: selected() }));
if (earlier) [turn, selection] = [earlier.turn, new Set(earlier.chosen)];
prune();
