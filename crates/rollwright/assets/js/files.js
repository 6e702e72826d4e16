// A file field with `data-most` takes a file that is dropped anywhere on its page, and refuses one
// of more bytes than that without sending it. `data-most-exported` is its limit for an export.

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

/** The large file that has been found to be an export. @type {File | undefined} */
let exported;

/**
 * Sends a large file on if it is an export, and otherwise refuses it.
 * @param {HTMLInputElement} input
 * @param {File[]} files
 */
async function lookAtLarge(input, [file, ...others]) {
  if (!file) return;
  const isExport = input.dataset.mostExported && /"format"\s*:\s*"rollwright"/.test(await file.slice(0, 512).text());
  const most = Number(isExport ? input.dataset.mostExported : input.dataset.most);
  if (!isExport || file.size > most) return refuse(input, `${others.length ? "The files are" : "The file is"} larger than the limit of ${most / 2 ** 20} MB.`);
  exported = file;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

// This comes before the listener that sends the form.
document.addEventListener("change", (event) => {
  const input = field();
  const files = [...(input?.files ?? [])];
  if (!input || input !== event.target || files[0] === exported || files.reduce((sum, file) => sum + file.size, 0) <= Number(input.dataset.most)) return;
  event.stopPropagation();
  lookAtLarge(input, files);
}, { capture: true });
