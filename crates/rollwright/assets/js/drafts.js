// Keeps what is typed into a long form until it is saved or cancelled, for each campaign and page.
//
// A tab has its own copy, so that two tabs on one entry do not write over each other. The last one
// written also outlives its tab.

import { all, base, campaign, closest, make, on } from "./dom.js";
import { toast } from "./toast.js";

/**
 * @typedef {Record<string, string | boolean>} Typed Only the fields that were changed.
 * @typedef {object} Edits
 * @property {Typed} typed
 * @property {Record<string, string>} pinned The `data-pinned` fields as they were at the first change.
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field
 */

/** @type {WeakMap<HTMLFormElement, string>} Where each form's draft is stored. */
const places = new WeakMap();
/** @type {WeakMap<HTMLFormElement, Edits>} */
const edits = new WeakMap();
/** @type {WeakSet<HTMLFormElement>} Those whose draft the browser had no room for. */
const unkept = new WeakSet();

/**
 * Gives a form that has just appeared the draft of this page.
 * @param {HTMLFormElement} form
 * @returns {string | null} What was kept from an earlier visit.
 */
export function adopt(form) {
  if (places.has(form)) return null;
  const place = `rollwright-draft ${base} ${campaign()} ${location.pathname}`;
  places.set(form, place);
  const kept = sessionStorage.getItem(place) ?? localStorage.getItem(place);
  if (kept !== null) keep(form, kept);
  return kept;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} draft
 */
export function keep(form, draft) {
  const place = places.get(form);
  if (!place) return;
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(place, draft);
    unkept.delete(form);
  } catch {
    if (!unkept.has(form)) toast(["This is too long for the browser to keep. It is lost if you leave the page."], { stays: true });
    unkept.add(form);
  }
}

/** @param {HTMLFormElement} form */
export function isKept(form) {
  return sessionStorage.getItem(places.get(form) ?? "") !== null;
}

/** @param {HTMLFormElement} form */
export function forget(form) {
  const place = places.get(form);
  edits.delete(form);
  if (!place) return;
  if (localStorage.getItem(place) === sessionStorage.getItem(place)) localStorage.removeItem(place);
  sessionStorage.removeItem(place);
}

/**
 * Forgets the draft of a form that is being left, and keeps no more of it.
 * @param {HTMLFormElement | undefined} form
 */
export function discard(form) {
  if (!form) return;
  forget(form);
  places.set(form, "");
}

/** The form on this page that has its draft. */
export function drafted() {
  return [...document.forms].find((form) => places.has(form));
}

/** @param {() => void} takeBack */
export function sayRestored(takeBack) {
  const onclick = () => {
    toast([]);
    takeBack();
  };
  toast(["What you had typed here is back. It is not saved yet."], { stays: true, button: make("button", { onclick }, "Discard it") });
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "checkbox" }}
 */
function isBox(field) {
  return field.type === "checkbox";
}

/** @param {Field} field */
function nameOf(field) {
  const name = field.name || field.id;
  return isBox(field) ? `${name}=${field.value}` : name;
}

/**
 * What a field holds until someone changes it.
 * @param {Field} field
 */
function drawn(field) {
  if (!(field instanceof HTMLSelectElement)) return isBox(field) ? field.defaultChecked : field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return /** @type {Field[]} */ (all("input:is([name], [id]):not([type=hidden], [data-select]), select[name], textarea[name]", form));
}

/** @param {HTMLFormElement} form */
function pins(form) {
  return Object.fromEntries(all("[data-pinned]", form).map((field) => [field.getAttribute("name"), field.getAttribute("value")]));
}

/**
 * The fields that differ from what the server drew.
 * @param {HTMLFormElement} form
 * @returns {Typed}
 */
export function changes(form) {
  const now = fieldsOf(form).map((field) => ({ field, value: isBox(field) ? field.checked : field.value }));
  return Object.fromEntries(now.filter(({ field, value }) => value !== drawn(field)).map(({ field, value }) => [nameOf(field), value]));
}

/**
 * @param {HTMLFormElement} form
 * @param {Typed} typed
 * @returns {Field[]} Those that it changed.
 */
export function putBack(form, typed) {
  const fields = fieldsOf(form).filter((field) => nameOf(field) in typed);
  for (const field of fields) {
    const value = typed[nameOf(field)];
    if (typeof value === "string") field.value = value;
    else if (isBox(field)) field.checked = Boolean(value);
  }
  return fields;
}

/**
 * Keeps the changes to a `data-draft` form.
 * @param {HTMLFormElement} form
 */
export function record(form) {
  const typed = changes(form);
  if (Object.keys(typed).length === 0) return forget(form);
  edits.set(form, { typed, pinned: edits.get(form)?.pinned ?? pins(form) });
  keep(form, JSON.stringify(edits.get(form)));
}

/** @param {HTMLFormElement} form */
function restore(form) {
  /** @type {Edits | null} */
  const kept = JSON.parse(adopt(form) ?? "null");
  if (!kept) return;
  edits.set(form, kept);
  putBack(form, kept.typed);
  record(form);
  if (!edits.has(form)) return;
  if ("auto" in form.dataset) form.requestSubmit();
  else sayRestored(() => form.reset());
}

/** Puts back what was typed into the `data-draft` forms that have just appeared. */
export function restoreDrafts() {
  for (const form of document.forms) if ("draft" in form.dataset) restore(form);
}

/** @param {Event} event */
function formOf(event) {
  const form = closest(event, "form[data-draft]");
  return form instanceof HTMLFormElement ? form : undefined;
}

on("input", (event) => {
  const form = formOf(event);
  if (form) record(form);
});

on("reset", (event) => {
  const form = formOf(event);
  if (form) forget(form);
});

on("formdata", (event) => {
  const form = formOf(event);
  for (const [name, value] of Object.entries((form && edits.get(form)?.pinned) ?? {})) event.formData.set(name, value);
});

on("click", (event) => {
  if (closest(event, "a[data-discards]")) discard(drafted());
});

document.addEventListener("drawn", restoreDrafts);
