// A file field with `data-most` takes a file that is dropped anywhere on its page, and refuses one
// of more bytes than that without sending it.

import { all, on } from "./dom.js";

function field() {
  return all("[data-most]").filter((it) => it instanceof HTMLInputElement).find((it) => !it.closest("[hidden]"));
}

/** @param {DragEvent} event */
function hover(event) {
  const isOver = event.type === "dragover" && event.dataTransfer?.types.includes("Files");
  field()?.closest("label")?.classList.toggle("hovered", Boolean(isOver));
  if (isOver && field()) event.preventDefault();
}

on("dragover", hover);
on("dragleave", hover);

on("drop", (event) => {
  const [input, files] = [field(), event.dataTransfer?.files];
  hover(event);
  if (!input || !files?.length) return;
  event.preventDefault();
  if (files.length > 1 && !input.multiple) return refuse(input, "Drop one file at a time.");
  input.files = files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

/**
 * @param {HTMLInputElement} input
 * @param {string} why
 */
function refuse(input, why) {
  input.value = "";
  input.form?.querySelector(".error")?.replaceChildren(why);
}

// Without this, choosing the same file again after mending it would be no change.
on("click", ({ target }) => {
  const input = field();
  if (input && input === target) input.value = "";
});

// This comes before the listener that sends the form.
document.addEventListener("change", (event) => {
  const input = field();
  const most = Number(input?.dataset.most);
  if (!input || input !== event.target || [...(input.files ?? [])].reduce((sum, file) => sum + file.size, 0) <= most) return;
  event.stopPropagation();
  refuse(input, `${input.files?.length === 1 ? "The file is" : "The files are"} larger than the limit of ${most / 2 ** 20} MB.`);
}, { capture: true });
