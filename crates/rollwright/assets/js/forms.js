// Sends forms in the background. A refusal keeps what was typed, says why, and offers the override.

import { all, make, on } from "./dom.js";
import { go, refresh } from "./live.js";
import { deselect, selected } from "./selection.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} Outcome What the server answers to a form.
 * @property {string} [error]
 * @property {[string, string][]} [fields] Each field's name and what is wrong with it.
 * @property {[string, string, string]} [retry] A label, and the field that overrides the refusal.
 * @property {string[]} [log]
 * @property {string[]} [said]
 * @property {string} [go]
 */

/** Milliseconds within which a second tap on the same button is a slip. */
const DOUBLE_TAP = 350;
/** Milliseconds to wait before each new try of a request that got no answer. */
const RETRIES = [300, 1500];

let lastTap = { what: "", at: 0 };
/** @type {number | undefined} */
let typing;

/**
 * @param {string | undefined} id
 * @returns {HTMLFormElement | undefined}
 */
function formNamed(id) {
  const form = document.getElementById(id ?? "");
  return form instanceof HTMLFormElement ? form : undefined;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {FormData}
 */
function gather(form, button) {
  const data = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) data.append(button.name, button.value);
  for (const field of all("[data-for]", form)) {
    if (field.dataset.for !== button?.getAttribute("value")) data.delete(field.getAttribute("name") ?? "");
  }
  const rolls = "dice" in form.dataset || button?.hasAttribute("data-dice");
  for (const other of [formNamed(form.dataset.with), rolls ? formNamed("tray") : undefined]) {
    const hidden = other ? all("[type=hidden]", other).map((field) => field.getAttribute("name")) : [];
    for (const [name, value] of new FormData(other)) if (!hidden.includes(name)) data.append(name, value);
  }
  for (const who of form.dataset.selection ? selected() : []) data.append(form.dataset.selection ?? "", who);
  return data;
}

/** @param {FormData} data */
function encoded(data) {
  return new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
}

/**
 * Every try carries the same id, so the table applies it once.
 * @param {string} url
 * @param {FormData | URLSearchParams} body
 * @returns {Promise<Outcome>}
 */
async function post(url, body) {
  const headers = { "idempotency-key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  for (const wait of [0, ...RETRIES]) {
    if (wait) await new Promise((resume) => setTimeout(resume, wait));
    const response = await fetch(url, { method: "POST", headers, body }).catch(() => undefined);
    if (!response) continue;
    const isJson = response.headers.get("content-type")?.includes("json");
    if (isJson) return response.json();
    return response.ok ? {} : { error: (await response.text()) || response.statusText };
  }
  return { error: "The table cannot be reached. Check that Rollwright is running, and try again." };
}

/**
 * @param {HTMLFormElement} form
 * @param {Outcome} outcome
 * @param {() => void} override
 */
function explain(form, { error, fields, retry }, override) {
  const unplaced = [];
  for (const [name, message] of fields ?? []) {
    const [field] = all(`[name="${CSS.escape(name)}"]:not([type=hidden])`, form);
    const remark = make("span", { className: "field-error", role: "alert" }, message);
    remark.dataset.remark = "";
    field?.setAttribute("aria-invalid", "true");
    field?.after(remark);
    field?.closest("details")?.setAttribute("open", "");
    if (!field) unplaced.push(`${name}: ${message}`);
  }
  all("[aria-invalid]", form)[0]?.focus();
  const text = [error, ...unplaced].join(" ");
  const button = retry && make("button", { type: "button", onclick: override }, retry[0]);
  const [slot] = all(".error", form);
  if (!slot) return toast([text], { refused: true, button });
  slot.replaceChildren(text, button ?? "");
  if (!fields?.length) slot.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form */
function clearErrors(form) {
  for (const slot of all(".error", form)) slot.replaceChildren();
  for (const remark of all("[data-remark]", form)) remark.remove();
  for (const field of all("[aria-invalid]", form)) field.removeAttribute("aria-invalid");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @param {FormData} data
 */
async function send(form, button, data) {
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const typed = encoded(new FormData(form)).toString();
  form.ariaBusy = "true";
  const outcome = await post(url, form.enctype === "multipart/form-data" ? data : encoded(data));
  clearErrors(form);
  toast([]);
  if (outcome.error) {
    form.ariaBusy = null;
    return explain(form, outcome, () => {
      if (outcome.retry) data.append(outcome.retry[1], outcome.retry[2]);
      send(form, button, data);
    });
  }
  // Whatever was typed while the form was on its way is the start of the next one.
  if (!("keep" in form.dataset) && typed === encoded(new FormData(form)).toString()) form.reset();
  if ("dice" in form.dataset || button?.hasAttribute("data-dice")) formNamed("tray")?.reset();
  if ("deselect" in form.dataset) deselect();
  for (const part of [form, button]) {
    part?.closest("details.menu")?.removeAttribute("open");
    part?.closest("dialog")?.close();
  }
  form.dispatchEvent(new Event("done", { bubbles: true }));
  await (outcome.go ? go(outcome.go, true) : refresh());
  form.ariaBusy = null;
  const log = document.getElementById("log")?.getBoundingClientRect();
  const isLogInView = log && log.top >= 0 && log.top < innerHeight - 120;
  if (outcome.said?.length) toast(outcome.said, { stays: outcome.said.length > 1 });
  else if (!isLogInView && button?.getAttribute("value") !== "next") toast(outcome.log ?? []);
}

on("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  if ("inert" in form.dataset) return;
  if (formNamed(form.dataset.with)?.reportValidity() === false) return;
  const data = gather(form, button);
  if ((button?.getAttribute("formmethod") ?? form.getAttribute("method")) !== "post") {
    const path = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;
    return go(`${path}?${encoded(data)}`, "auto" in form.dataset);
  }
  if (form.dataset.selection && selected().length === 0) return toast(["Select someone in the list first."], { refused: true });
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return;

  const tap = { what: `${form.getAttribute("action")} ${encoded(data)}`, at: event.timeStamp };
  const repeats = "repeat" in form.dataset || "auto" in form.dataset || button?.hasAttribute("data-repeat");
  const isSlip = tap.what === lastTap.what && (form.ariaBusy === "true" || tap.at - lastTap.at < DOUBLE_TAP);
  if (isSlip && !repeats) return;
  lastTap = tap;
  return send(form, button, data);
});

/** @param {Event} event */
function autoForm({ target }) {
  const form = target instanceof HTMLElement && "form" in target ? target.form : null;
  return form instanceof HTMLFormElement && "auto" in form.dataset ? form : undefined;
}

on("change", (event) => {
  clearTimeout(typing);
  const form = autoForm(event);
  // A field that was sent as it was typed in has nothing new when it loses focus.
  const isTyped = event.target instanceof Element && event.target.matches("[type=search], [type=text], input:not([type])");
  if (form && (form.method === "post" || !isTyped || location.search !== `?${encoded(gather(form, null))}`)) form.requestSubmit();
});

on("input", (event) => {
  const form = autoForm(event);
  clearTimeout(typing);
  if (form?.method === "get") typing = setTimeout(() => form.requestSubmit(), 150);
});
