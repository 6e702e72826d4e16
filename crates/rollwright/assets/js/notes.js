// Saves a note as it is typed. Until the table has it, the browser keeps it and tries again, also
// from another page. If it has been changed somewhere else meanwhile, both changes are kept.

import { all, base, campaign, make, on, pageNow } from "./dom.js";
import { request } from "./requests.js";
import { toast } from "./toast.js";

/**
 * @typedef {HTMLTextAreaElement | HTMLInputElement} Field
 * @typedef {object} Draft A text that the table does not have yet.
 * @property {string} campaign
 * @property {string} key
 * @property {string} seen What it was typed over.
 * @property {string} text
 * @property {string} [sent] What was last sent, which may have arrived even if no answer did.
 * @property {string} [trouble] Why it is not saved.
 */

/** Milliseconds from a key to a save, and from a failed save to the next. */
const [PAUSE, RETRY] = [400, 2000];
const STORED = `rollwright-note ${base} `;
/** Tells this page's drafts from those of other tabs. */
const OWN = `${STORED}${crypto.getRandomValues(new Uint32Array(2)).join("-")} `;

/** @type {Map<string, Draft>} By where the browser keeps each. */
const drafts = new Map();
/** @type {Map<string, { text: string, revision: number }>} Saved, and newer than the page. */
const saved = new Map();
/** @type {WeakMap<Field, string>} What each field held before the next key. */
const held = new WeakMap();
/** @type {number | undefined} */
let timer;
let isSaving = false;
/** @type {{ field: Field, page: string } | undefined} The field that is being typed in. */
let typing;

/** @param {string | undefined} key */
function placeOf(key) {
  return `${OWN}${campaign()} ${key}`;
}

/**
 * Two changes to one text as one, line by line. A line that both have changed is kept both ways,
 * unless mine only goes on from theirs.
 * @param {string} seen
 * @param {string} mine
 * @param {string} theirs
 */
function merge(seen, mine, theirs) {
  const linesOf = (/** @type {string} */ text) => (text ? text.split("\n") : []);
  const [old, own, other] = [linesOf(seen), linesOf(mine), linesOf(theirs)];
  const isNew = (/** @type {string} */ line) => !old.includes(line);
  const isOutgrown = (/** @type {string} */ line) => line !== "" && own.some((longer) => isNew(longer) && longer.startsWith(line));
  const lines = [];
  let next = 0;
  for (const line of other) {
    const match = line || own[next] === "" ? own.indexOf(line, next) : -1;
    if (match >= 0) lines.push(...own.slice(next, match).filter(isNew), line);
    else if (own.includes(line) || (isNew(line) && !isOutgrown(line))) lines.push(line);
    next = Math.max(next, match + 1);
  }
  return [...lines, ...own.slice(next).filter(isNew)].join("\n");
}

/**
 * Changes a field's text, and leaves the caret beside what it was at.
 * @param {Field} field
 * @param {string} text
 */
function put(field, text) {
  held.set(field, text);
  if (field.value === text) return;
  const [old, caret] = [field.value, field.selectionStart ?? 0];
  const before = old.slice(old.lastIndexOf("\n", caret - 1) + 1, caret);
  const moved = text.startsWith(old.slice(0, caret)) || !text.includes(before) ? caret : text.lastIndexOf(before) + before.length;
  field.value = text;
  if (field === document.activeElement) field.setSelectionRange(moved, moved);
}

/** Gives each field the newest text that is known, and says whether that is saved. */
function show() {
  for (const field of /** @type {Field[]} */ (all("[data-note]"))) {
    const place = placeOf(field.dataset.note);
    if (Number(field.dataset.revision) >= (saved.get(place)?.revision ?? 0)) saved.delete(place);
    const [draft, status] = [drafts.get(place), field.nextElementSibling];
    put(field, draft?.text ?? saved.get(place)?.text ?? (field.closest("#adrift") ? field.value : field.defaultValue));
    const said = draft ? (draft.trouble ?? "Saving…") : status?.textContent ? "Saved" : "";
    if (status && status.textContent !== said) status.textContent = said;
    status?.classList.toggle("unsaved", Boolean(draft?.trouble));
  }
}

/**
 * @param {string} place
 * @param {Draft} draft
 */
function keep(place, draft) {
  drafts.set(place, draft);
  try {
    localStorage.setItem(place, JSON.stringify(draft));
  } catch {
    if (draft.trouble) draft.trouble = "Not saved, and the browser has no room for it. Stay on this page.";
  }
}

/**
 * @param {string} place
 * @param {Draft} draft
 * @returns {Promise<number>} Milliseconds until what is left of it should be sent.
 */
async function send(place, draft) {
  const { key, seen, text, sent, trouble } = draft;
  keep(place, Object.assign(draft, { sent: sent ?? text }));
  // A text that got no answer is sent again as it was, so that nothing is merged with itself.
  const body = new URLSearchParams({ key, seen, text: sent ?? text });
  const answer = await request(`${base}/notes`, { method: "POST", headers: { "rollwright-campaign": draft.campaign }, body });
  const isAnswered = answer?.response.headers.get("content-type")?.includes("json");
  /** @type {{ revision?: number, theirs?: string, error?: string }} */
  const { revision, theirs, error } = answer && isAnswered ? JSON.parse(answer.text) : {};
  if (revision === undefined) {
    const isRefused = error !== undefined || answer?.response.status === 413;
    draft.trouble = isRefused ? `Not saved: ${error ?? "this is far too long"}.` : "Not saved yet. This browser keeps it until the table answers.";
    const isShown = all("[data-note]").some((field) => field.dataset.note === key);
    if (isRefused && !isShown && draft.trouble !== trouble) toast([`A note is kept only in this browser. ${draft.trouble}`], { refused: true });
    keep(place, Object.assign(draft, { sent: isRefused ? undefined : draft.sent }));
    return RETRY;
  }
  if (theirs !== undefined) draft.text = merge(seen, draft.text, theirs);
  if (key.startsWith("title/")) draft.text = draft.text.replaceAll("\n", " / ");
  Object.assign(draft, { seen: theirs ?? sent ?? text, sent: undefined, trouble: undefined });
  if (draft.text !== draft.seen) {
    keep(place, draft);
    return theirs === undefined ? PAUSE : 0;
  }
  saved.set(placeOf(key), { text: draft.text, revision });
  drafts.delete(place);
  localStorage.removeItem(place);
  return PAUSE;
}

/** Sends the open campaign's drafts, one at a time. */
async function save() {
  if (isSaving) return;
  clearTimeout(timer);
  [isSaving, timer] = [true, undefined];
  const due = () => [...drafts].filter(([, draft]) => draft.campaign === campaign());
  let wait = RETRY;
  for (const [place, draft] of due()) {
    wait = Math.min(wait, await send(place, draft).catch(() => RETRY));
    show();
  }
  isSaving = false;
  if (drafts.size > 0) timer ??= setTimeout(save, wait);
}

/**
 * Carries a field to the dock if an update takes it away in mid-sentence, as the next turn does.
 * The rest of the sentence would otherwise be taken for shortcuts.
 */
function keepAtHand() {
  if (!typing?.field.parentElement || typing.field.isConnected || typing.page !== pageNow()) return;
  const { field } = typing;
  field.removeAttribute("id");
  const holder = make("div", { id: "adrift" }, make("span", { className: "caption" }, field.ariaLabel ?? ""), typing.field.parentElement);
  holder.dataset.remark = "";
  document.getElementById("dock")?.append(holder);
  field.focus();
}

/** Takes over what an earlier page, or another tab, has not got saved. */
export function restoreNotes() {
  for (const [place, kept] of Object.entries(localStorage).filter(([place]) => place.startsWith(STORED))) {
    /** @type {Draft} */
    const draft = { ...JSON.parse(kept), trouble: undefined };
    const own = `${OWN}${draft.campaign} ${draft.key}`;
    const rival = drafts.get(own);
    keep(own, rival ? { ...rival, text: merge(rival.seen, rival.text, draft.text) } : draft);
    localStorage.removeItem(place);
  }
  show();
  save();
}

on("input", ({ target: field }) => {
  if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement) || !field.dataset.note) return;
  const [key, place] = [field.dataset.note, placeOf(field.dataset.note)];
  const draft = drafts.get(place) ?? { campaign: campaign(), key, seen: held.get(field) ?? field.defaultValue, text: "" };
  keep(place, Object.assign(draft, { text: field.value }));
  typing = { field, page: pageNow() };
  show();
  if (!isSaving) timer ??= setTimeout(save, PAUSE);
});

on("focusout", async ({ target }) => {
  if (!typing || target !== typing.field) return;
  save();
  // An update that takes the field away has given it the focus again by then.
  await Promise.resolve();
  if (document.activeElement === typing?.field) return;
  typing = undefined;
  document.getElementById("adrift")?.remove();
});
document.addEventListener("visibilitychange", save);
for (const listener of [keepAtHand, show]) document.addEventListener("drawn", listener);
