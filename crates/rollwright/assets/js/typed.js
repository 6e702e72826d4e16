// Keeps what is typed for a command that has not been sent, when its form is drawn anew or the page
// is loaded again. A form is known by its place and its control, so nothing comes back for another
// turn or question.

import { all, pageNow } from "./dom.js";
import { changes, putBack } from "./drafts.js";

/** @typedef {Record<string, import("./drafts.js").Typed>} Kept */

/** @returns {[string, HTMLFormElement][]} */
function forms() {
  const found = /** @type {HTMLFormElement[]} */ (all("form:has([name=control]):not([data-draft], [data-auto])"));
  return found.map((form) => {
    const [place, control] = [form.parentElement?.closest("[id]")?.id, all("[name=control]", form)[0]?.getAttribute("value")];
    return [[place, form.getAttribute("id"), control].join(" "), form];
  });
}

function gather() {
  /** @type {Kept} */
  const kept = {};
  for (const [key, form] of forms()) kept[key] = { ...kept[key], ...changes(form) };
  return kept;
}

/** @param {() => void} redraw */
export function keepingTyped(redraw) {
  const [kept, old] = [gather(), new Set(document.forms)];
  redraw();
  for (const [key, form] of forms()) if (!old.has(form)) putBack(form, kept[key] ?? {});
}

/**
 * Carries a value over a reload of this page, and gives the one from before it.
 * @template T
 * @param {string} name
 * @param {() => T} now
 * @returns {T | undefined}
 */
export function acrossReloads(name, now) {
  const place = `rollwright-${name}`;
  const store = () => sessionStorage.setItem(place, JSON.stringify([pageNow(), now()]));
  addEventListener("pagehide", store);
  // A phone may drop a hidden tab with no further word.
  document.addEventListener("visibilitychange", store);
  const [from, value] = JSON.parse(sessionStorage.getItem(place) ?? "[]");
  return from === pageNow() ? value : undefined;
}

/** Puts back what was typed before a reload, and opens the folds that hold it. */
export function restoreTyped() {
  const kept = acrossReloads("typed", gather) ?? {};
  for (const [key, form] of forms()) {
    for (const field of putBack(form, kept[key] ?? {})) field.closest("details.fold")?.setAttribute("open", "");
  }
}
