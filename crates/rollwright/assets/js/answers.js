// Questions for a number are answered from the keyboard, one row after another.

import { all, TAKES_KEYS } from "./dom.js";

/** @returns {HTMLFormElement[]} */
function forms() {
  return /** @type {HTMLFormElement[]} */ (all("[data-asks] form"));
}

/** @param {HTMLFormElement} form */
function isFilled(form) {
  return all("[data-digits]", form).some((field) => field instanceof HTMLInputElement && field.value.trim());
}

/**
 * The forms that one submission sends. Enter in one question takes all that are filled in.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function sentWith(form, button) {
  const filled = forms().includes(form) && !button?.hasAttribute("name") ? forms().filter(isFilled) : [];
  return filled.length > 0 ? filled : [form];
}

/**
 * The field of the first question that is still to be answered.
 * @param {HTMLFormElement} [after] If there is one below this, that comes first.
 */
export function nextField(after) {
  const [start, isEmpty] = [after ? forms().indexOf(after) : 0, (/** @type {HTMLFormElement} */ form) => !isFilled(form) && !form.ariaBusy];
  const form = forms().slice(start).find(isEmpty) ?? forms().find(isEmpty);
  return form && all("[data-digits]", form)[0];
}

/**
 * Notes the open questions, and gives what turns to the next one once they are others.
 * A touch screen is left alone, since its keyboard would cover the buttons.
 */
export function watchQuestions() {
  const open = () => all("[data-asks]").map((question) => question.id).join();
  const before = open();
  return () => {
    const isTyping = document.activeElement?.matches(TAKES_KEYS);
    if (open() !== before && !isTyping && !matchMedia("(pointer: coarse)").matches) nextField()?.focus();
  };
}
