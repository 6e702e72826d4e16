// A tap or a key does only what its owner could see: the second half of a double tap does nothing,
// and nor does a control that someone else's update has just put there.

import { all, closest } from "./dom.js";
import { toast } from "./toast.js";

/** Milliseconds within which a second tap or key press is a slip. */
const DOUBLE_TAP = 400;
/** Pixels within which a second tap is in the same place. */
const FINGERTIP = 30;
/** Milliseconds that it takes to notice a change. */
const NOTICE = 500;
/** Milliseconds without a key that end a typed word or number. */
const PAUSE = 1000;

const TEXT = "textarea, input:not([type=checkbox], [type=radio], [type=file], [type=hidden])";
const CONTROL = "a[href], button, input:not([type=hidden]), select, textarea, summary, label, [role=option]";

/** @type {WeakMap<Element, number>} When someone else's update last added or changed a control. */
const changedAt = new WeakMap();
/** @type {WeakMap<Element, { at: number, from: DOMRect }[]>} When one lately moved it, and from where. */
const moves = new WeakMap();

/** @type {{ x: number, y: number, at: number } | undefined} */
let lastTap;
let lastKey = { key: "", at: 0 };
/** @type {Element | null} */
let lastPressed = null;
/** Whether the tap or key that is under way came hard on the last one. */
let isSecond = false;
/** When a key last missed its field. The rest of "14" must not be taken as "4". */
let missedAt = -Infinity;

/**
 * What a control would do, as a text that changes when that does.
 * @param {HTMLElement} control
 * @param {Map<HTMLFormElement, string>} forms What is known of each form so far.
 */
function meaning(control, forms) {
  const form = "form" in control && control.form instanceof HTMLFormElement ? control.form : undefined;
  if (form && !forms.has(form)) {
    const hidden = all("[type=hidden]", form).map((field) => field.getAttribute("value"));
    forms.set(form, [form.getAttribute("action"), ...hidden].join(" "));
  }
  const names = ["name", "href", "formaction", "disabled", ...(control.matches(TEXT) ? [] : ["value"])];
  return JSON.stringify([form && forms.get(form), ...names.map((name) => control.getAttribute(name))]);
}

function survey() {
  const forms = new Map();
  return new Map(all(CONTROL).map((control) => [control, { box: control.getBoundingClientRect(), does: meaning(control, forms) }]));
}

/**
 * Makes a change that nobody at this screen asked for, and notes what it did to the controls.
 * @param {() => void} change
 */
export function unasked(change) {
  const [before, focused] = [survey(), document.activeElement];
  change();
  const [after, now] = [survey(), performance.now()];
  for (const [control, { box, does }] of after) {
    const old = before.get(control);
    if (old?.does !== does || (old.box.width === 0 && box.width > 0)) changedAt.set(control, now);
    else if (box.x !== old.box.x || box.y !== old.box.y) moves.set(control, [...lateMoves(control, now), { at: now, from: old.box }]);
  }
  if (focused?.matches(TEXT) && !focused.isConnected) missedAt = now;
}

/**
 * Shows what came of a tap. Someone who taps again because that was slow still means the old page.
 * @param {() => void} change
 */
export function asked(change) {
  change();
  if (lastTap) lastTap.at = performance.now();
}

/** The control that was last tapped, or pressed by a key. */
export function pressed() {
  return lastPressed;
}

/**
 * @param {Element} control
 * @param {Event} event
 */
function hasJustChanged(control, event) {
  return event.timeStamp - (changedAt.get(control) ?? -Infinity) < NOTICE;
}

/**
 * @param {Element} control
 * @param {number} now
 */
function lateMoves(control, now) {
  return (moves.get(control) ?? []).filter(({ at }) => now - at < NOTICE);
}

/**
 * Whether a control has only just come under a tap. A key finds its control wherever that is.
 * @param {Element} control
 * @param {MouseEvent} event
 */
function hasSlidUnder(control, { detail, timeStamp, clientX: x, clientY: y }) {
  const places = lateMoves(control.closest("label") ?? control, timeStamp);
  return detail > 0 && places.some(({ from }) => x < from.left || x > from.right || y < from.top || y > from.bottom);
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Event} event */
function refuse(event) {
  drop(event);
  toast(["The page changed just then, so nothing was done. Look, and try again."]);
}

/**
 * Whether a key may go to a field. If not, it is dropped with the rest of what is being typed.
 * @param {Element} field
 * @param {KeyboardEvent} event
 */
export function takesKey(field, event) {
  if (!hasJustChanged(field, event)) return true;
  missedAt = event.timeStamp;
  refuse(event);
  return false;
}

/** @param {Event} event */
function isSlip(event) {
  const control = closest(event, CONTROL);
  const repeats = control === lastPressed && control?.closest("[data-repeat]");
  return isSecond && !repeats && !control?.matches(TEXT);
}

// These listeners capture on the window, so they come before every other.
const first = { capture: true };

addEventListener("pointerdown", (event) => {
  const isNear = lastTap !== undefined && Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) <= FINGERTIP;
  isSecond = isNear && event.timeStamp - (lastTap?.at ?? 0) < DOUBLE_TAP;
  missedAt = -Infinity;
  if (isSlip(event)) event.stopImmediatePropagation();
}, first);

// A finger that scrolls ends in `pointercancel`, and is no tap.
addEventListener("pointerup", (event) => {
  lastTap = { x: event.clientX, y: event.clientY, at: event.timeStamp };
}, first);

// This is what moves the focus and opens a list. A double click on plain text still selects it.
addEventListener("mousedown", (event) => {
  if (isSlip(event) && closest(event, CONTROL)) drop(event);
}, first);

addEventListener("keydown", (event) => {
  const [key, at, field] = [event.key, event.timeStamp, closest(event, TEXT)];
  const acts = (key.length === 1 || key === "Enter") && !event.ctrlKey && !event.metaKey && !event.altKey;
  isSecond = acts && (!field || key === "Enter") && (event.repeat || (key === lastKey.key && at - lastKey.at < DOUBLE_TAP));
  [lastKey, lastTap] = [{ key, at }, undefined];
  if (!acts) return;
  if (at - missedAt < PAUSE) {
    missedAt = at;
    refuse(event);
  } else if (field?.matches("input") && (key === "Enter" || "digits" in field.dataset)) {
    takesKey(field, event);
  }
}, first);

addEventListener("click", (event) => {
  const [control, slips] = [closest(event, CONTROL), isSlip(event)];
  isSecond = false;
  if (slips) return drop(event);
  if (control && !control.matches(TEXT) && (hasJustChanged(control, event) || hasSlidUnder(control, event))) return refuse(event);
  lastPressed = control;
}, first);
