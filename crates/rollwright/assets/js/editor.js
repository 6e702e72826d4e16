// The library's editor. Each post sends the whole form, and the server draws what follows from it.

import { all, closest, formNamed, make, on } from "./dom.js";
import { adopt, discard, forget, isKept, keep, sayRestored } from "./drafts.js";
import { go } from "./live.js";
import { encoded, post } from "./requests.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} Redraw What the server answers to the editor.
 * @property {string} [form]
 * @property {string} [preview] Missing while what is typed spells no entry.
 * @property {string} [go]
 * @property {string[]} [said]
 * @property {string} [error]
 */

/** The buttons that change the library. */
const SAVES = ["save", "overwrite"];

/** @type {number | undefined} */
let typing;
/** Posts go one at a time, so that each starts from the form that the last one drew. */
let queue = Promise.resolve();

/** @param {EventTarget | null} target */
function editorOf(target) {
  const form = target instanceof Element ? target.closest("#editor") : null;
  return form instanceof HTMLFormElement ? form : undefined;
}

/** @param {HTMLFormElement} form */
function typed(form) {
  return encoded(new FormData(form)).toString();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} order What the pressed button asks for.
 */
async function exchange(form, order) {
  if (!form.isConnected) return;
  const [before, page] = [typed(form), location.pathname];
  const body = new URLSearchParams(`${before}&do=${encodeURIComponent(order)}`);
  /** @type {Redraw} */
  const answer = await post(form.getAttribute("action") ?? "", body, SAVES.includes(order));
  if (answer.error) return order === "preview" ? undefined : toast([answer.error], { refused: true });
  if (answer.go) discard(form);
  // The page of a renamed entry may be gone before the answer comes.
  if (answer.go && location.pathname === page) return go(answer.go, true).then(() => toast(answer.said ?? []));
  if (!form.isConnected) return answer.go ? toast(answer.said ?? []) : undefined;
  // The answer lacks whatever was typed while it was on its way.
  if (answer.form && typed(form) !== before) return exchange(form, order);
  if (answer.form) redraw(form, answer.form, order);
  // Looking at an entry the other way, as text or as a form, is no edit.
  if (answer.form && (isKept(form) || !["text", "form"].includes(order))) keep(form, typed(form));
  showPreview(answer);
}

/** @param {Redraw} answer */
function showPreview(answer) {
  const preview = document.getElementById("preview");
  preview?.classList.toggle("stale", !answer.preview);
  if (preview && answer.preview) preview.innerHTML = answer.preview;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} order
 */
function send(form, order) {
  clearTimeout(typing);
  if (order !== "preview") form.ariaBusy = "true";
  const last = (queue = queue.then(() => exchange(form, order)).then(() => {
    if (queue === last) form.ariaBusy = null;
  }));
}

/**
 * A fold is known by its place, such as `/actions/2/steps/0`. This is where it is once the card at
 * `at` has been removed or raised, if it is left.
 * @param {string} fold
 * @param {string} verb
 * @param {string} at
 */
function shifted(fold, verb, at) {
  const list = at.slice(0, at.lastIndexOf("/") + 1);
  const [, digits, rest] = (fold.startsWith(list) && /^(\d+)(.*)$/.exec(fold.slice(list.length))) || [];
  if (digits === undefined) return fold;
  const [own, card] = [Number(digits), Number(at.slice(list.length))];
  if (verb === "remove") return own === card ? undefined : `${list}${own > card ? own - 1 : own}${rest}`;
  if (verb === "raise") return `${list}${own === card ? own - 1 : own === card - 1 ? card : own}${rest}`;
  return fold;
}

/**
 * Puts in the new form, with the same folds open and the focus where the work goes on.
 * @param {HTMLFormElement} form
 * @param {string} html
 * @param {string} order
 */
function redraw(form, html, order) {
  const named = (/** @type {string} */ name) => all(`[name="${CSS.escape(name)}"]`, form);
  const [verb = "", at = ""] = order.split(" ");
  const open = all("details[open][data-fold]", form).map((fold) => shifted(fold.dataset.fold ?? "", verb, at));
  const focused = document.activeElement;
  const caret = focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement ? focused : undefined;
  const [start, end] = [caret?.selectionStart, caret?.selectionEnd];
  const name = focused?.getAttribute("name") ?? "";
  const index = named(name).findIndex((field) => field === focused);
  form.innerHTML = html;
  for (const fold of all("details[data-fold]", form)) if (open.includes(fold.dataset.fold ?? "")) fold.setAttribute("open", "");

  const list = `[data-list="${CSS.escape(at.replace(/\/\d+$/, ""))}"]`;
  const wanted = {
    add: [".fresh :is(input, select, textarea)"],
    remove: [`${list} > .entry-add > *`],
    raise: [`${list} > .entry-card summary`],
    more: [`details[data-fold^="${CSS.escape(at)}/"][data-fold$=" More"] > summary`],
    overwrite: ["[aria-invalid]", "[role=alert]"],
    save: ["[aria-invalid]", "[role=alert]"],
    text: ["textarea[name=text]", "[aria-invalid]"],
    form: ["[role=alert]", "[name='/name']"],
  }[verb];
  const next = wanted ? wanted.flatMap((selector) => all(selector, form))[0] : named(name)[index];
  next?.focus();
  if (!(next instanceof HTMLTextAreaElement || (next instanceof HTMLInputElement && next.type === "text"))) return;
  if (!wanted) next.setSelectionRange(start ?? next.value.length, end ?? next.value.length);
  else if (next instanceof HTMLInputElement) next.selectionStart = next.value.length;
}

/** Puts back what was typed on an earlier visit, if the editor has just appeared. */
export function restoreEditor() {
  const form = formNamed("editor");
  const kept = form && adopt(form);
  if (!form || !kept) return;
  // Only the server can draw the cards that the draft has. Until then, nothing may be typed over it.
  [form.inert, form.ariaBusy] = [true, "true"];
  queue = queue.then(async () => {
    /** @type {Redraw} */
    const answer = await post(form.getAttribute("action") ?? "", new URLSearchParams(kept), false);
    if (!form.isConnected) return;
    const startOver = () => {
      forget(form);
      location.reload();
    };
    form.ariaBusy = null;
    if (!answer.form) {
      const button = make("button", { onclick: startOver }, "Discard it");
      return toast([`What you had typed here cannot be shown: ${answer.error}`, "Load the page again to retry."], { refused: true, button });
    }
    [form.innerHTML, form.inert] = [answer.form, false];
    showPreview(answer);
    sayRestored(startOver);
  });
}

document.addEventListener("drawn", restoreEditor);

on("submit", ({ target, submitter }) => {
  const form = editorOf(target);
  const order = submitter?.getAttribute("value") ?? "save";
  // A card's button names it by its position, which the post that is on its way may change.
  if (form && !form.inert && !(form.ariaBusy && order.includes(" "))) send(form, order);
});

on("change", ({ target }) => {
  const form = editorOf(target);
  if (!form || !(target instanceof Element) || !target.matches("select, [type=checkbox]")) return;
  if (target instanceof HTMLSelectElement && target.dataset.adds) {
    if (target.value && !form.ariaBusy) send(form, `add ${target.dataset.adds} ${target.value}`);
    else target.value = "";
    return;
  }
  // A damage type that is picked before its dice are typed is no term yet.
  const dice = target.previousElementSibling;
  if (!(dice instanceof HTMLInputElement) || dice.value.trim()) send(form, "redraw");
});

on("input", ({ target }) => {
  const form = editorOf(target);
  if (!form) return;
  keep(form, typed(form));
  clearTimeout(typing);
  typing = setTimeout(() => send(form, "preview"), 200);
  if (!(target instanceof HTMLTextAreaElement) || target.name !== "text") return;
  const lines = target.value.split("\n");
  const numbers = target.previousElementSibling;
  target.rows = lines.length + 1;
  if (numbers?.childElementCount !== lines.length) numbers?.replaceChildren(...lines.map(() => document.createElement("li")));
});

on("click", (event) => {
  const line = Number(closest(event, "#editor [data-line]")?.dataset.line);
  const [text] = all("#editor textarea");
  if (!line || !(text instanceof HTMLTextAreaElement)) return;
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, before) => sum + before.length + 1, 0);
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  text.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: "center" });
});
