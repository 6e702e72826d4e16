// Sends forms in the background. A refusal keeps what was typed, says why, and offers the override.

import { nextField, sentWith, watchQuestions } from "./answers.js";
import { all, formNamed, make, on } from "./dom.js";
import { discard, drafted, forget, record } from "./drafts.js";
import { awaiting, go, refresh } from "./live.js";
import { encoded, post } from "./requests.js";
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

/** @type {Set<string>} The posts that are under way. Another just like one of them is a slip. */
const underWay = new Set();
/** @type {number | undefined} */
let typing;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {FormData}
 */
function gather(form, button) {
  const data = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) data.append(button.name, button.value);
  const rolls = "dice" in form.dataset || button?.hasAttribute("data-dice");
  for (const other of [formNamed(form.dataset.with), rolls ? formNamed("tray") : undefined]) {
    const hidden = other ? all("[type=hidden]", other).map((field) => field.getAttribute("name")) : [];
    for (const [name, value] of new FormData(other)) if (!hidden.includes(name)) data.append(name, value);
  }
  for (const who of form.dataset.selection ? selected() : []) data.append(form.dataset.selection ?? "", who);
  return data;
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
  // An update may have taken the form away, or what holds the slot may have been closed.
  if (!slot?.parentElement?.checkVisibility()) return toast([text], { refused: true, button });
  const giveUp = retry && "draft" in form.dataset ? make("button", { type: "reset" }, "Discard mine") : "";
  slot.replaceChildren(text, button ?? "", giveUp);
  if (!fields?.length) slot.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form */
function clearErrors(form) {
  for (const slot of all(".error", form)) slot.replaceChildren();
  for (const remark of all("[data-remark]", form)) remark.remove();
  for (const field of all("[aria-invalid]", form)) field.removeAttribute("aria-invalid");
}

/**
 * Notes what is typed into a form while it is on its way, which is the start of the next one.
 * @param {HTMLFormElement} form
 */
function watchTyping(form) {
  const [sent, done] = [new FormData(form), new AbortController()];
  /** @type {Set<EventTarget | null>} */
  const touched = new Set();
  form.addEventListener("input", ({ target }) => touched.add(target), { signal: done.signal });

  /** Empties the form of all else. */
  function reset() {
    forget(form);
    if (touched.size > 0 && "auto" in form.dataset) return "draft" in form.dataset && record(form);
    const texts = [...touched].filter((field) => field instanceof HTMLInputElement).filter((field) => !field.matches("[type=checkbox], [type=radio], [type=file]"));
    const rests = texts.map((field) => {
      const old = String(sent.get(field.name) ?? "");
      return { field, rest: field.value.startsWith(old) ? field.value.slice(old.length) : field.value };
    });
    form.reset();
    for (const { field, rest } of rests) field.value = rest;
  }
  return { reset, stop: () => done.abort() };
}

/** @param {Outcome} outcome */
function report({ said, log }) {
  const box = document.getElementById("log")?.getBoundingClientRect();
  const isLogInView = box && box.top >= 0 && box.top < innerHeight - 120;
  const lines = said?.length ? said : isLogInView ? [] : (log ?? []);
  if (lines.length > 0) toast(lines, { stays: lines === said && lines.length > 1 });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @param {FormData} data
 */
async function send(form, button, data) {
  // An update that overtakes the answer changes the form, so all this is read first.
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const has = (/** @type {string} */ name) => [form, button].some((part) => part?.hasAttribute(`data-${name}`));
  const [rolls, keeps] = [has("dice"), has("keep")];
  const used = has("selection") || has("deselect") || form.querySelector("[data-select]") ? selected() : [];
  const discarded = has("discards") ? drafted() : undefined;
  // These show what is stored, so they are reset only once the page has the new values.
  const resetsLate = has("auto") || has("draft");
  const [watch, what] = [watchTyping(form), `${url} ${encoded(data)}`];
  if (underWay.has(what) && !has("repeat") && !has("auto")) return watch.stop();
  underWay.add(what);
  form.ariaBusy = "true";
  const turnToQuestion = watchQuestions();

  /** @type {Outcome} */
  const outcome = await post(url, form.enctype === "multipart/form-data" ? data : encoded(data));
  clearErrors(form);
  toast([]);
  if (outcome.error) {
    explain(form, outcome, () => {
      const again = has("draft") ? gather(form, button) : data;
      if (outcome.retry) again.append(outcome.retry[1], outcome.retry[2]);
      awaiting(send(form, button, again));
    });
  } else {
    if (!keeps && !resetsLate) watch.reset();
    if (rolls || has("with")) formNamed("tray")?.reset();
    // Faces that this command did not take are not kept for a later one.
    for (const face of all("#typed-faces input")) if (face instanceof HTMLInputElement) face.value = "";
    // The keys work again, unless the next amount is being typed.
    const focused = document.activeElement;
    if (focused instanceof HTMLInputElement && focused.form === form && "digits" in focused.dataset && !focused.value) focused.blur();
    if (has("again") && form.contains(focused)) all("input:not([type=hidden])", form)[0]?.focus();
    deselect(used);
    discard(discarded);
    for (const part of [form, button]) {
      part?.closest("details.menu")?.removeAttribute("open");
      part?.closest("dialog")?.close();
    }
    form.dispatchEvent(new Event("done", { bubbles: true }));
    await (outcome.go ? go(outcome.go, true) : refresh());
    if (!keeps && resetsLate) watch.reset();
    document.getElementById("log")?.scrollTo({ top: 0 });
    report(outcome);
    turnToQuestion();
  }
  watch.stop();
  underWay.delete(what);
  form.ariaBusy = null;
}

on("reset", ({ target }) => target instanceof HTMLFormElement && clearErrors(target));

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
  const sending = sentWith(form, button).map((one) => (one === form ? send(form, button, data) : send(one, null, gather(one, null))));
  // The next total can be typed while this one is on its way.
  if (form.closest("[data-asks]") && document.activeElement?.matches("[data-digits]")) nextField(form)?.focus();
  return awaiting(Promise.all(sending));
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
