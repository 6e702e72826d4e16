// Keyboard shortcuts.

import { nextField } from "./answers.js";
import { all, closest, on, TAKES_KEYS } from "./dom.js";
import { deselect } from "./selection.js";
import { takesKey } from "./taps.js";

/** @param {KeyboardEvent} event */
function escape(event) {
  const [menu] = all("details.menu[open]");
  const [back] = all('[data-key="Escape"]');
  if (menu) {
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  } else if (closest(event, "#command") || (!back && closest(event, "input"))) {
    closest(event, "input")?.blur();
  } else if (back) {
    back.click();
  } else {
    deselect();
  }
}

on("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || all("dialog[open]").length > 0) return;
  if (event.key === "Escape") return escape(event);
  if (closest(event, TAKES_KEYS)) return;

  if (/^\d$/.test(event.key)) {
    const places = ["#questions", ".picker", "main"];
    const field = nextField() ?? places.flatMap((place) => all(`${place} [data-digits]`))[0];
    return field && takesKey(field, event) && field.focus();
  }
  const [control] = all(`[data-key="${CSS.escape(event.key)}"]`);
  if (!control || event.repeat) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus();
  else control.click();
});
