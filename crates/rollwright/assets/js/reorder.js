// Moving a row of the turn order by its handle: with a drag, or with the arrow keys and Enter.

import { all, closest, formNamed, make, on } from "./dom.js";
import { toast } from "./toast.js";

/** Pixels that a press must travel to be a drag. */
const SLACK = 5;

/**
 * The row that is held, and the one whose place it would take. Rows are known by their ids, since
 * an update may replace them.
 * @type {{ from: string, to: string, startY?: number } | undefined}
 */
let held;

function rows() {
  return all("[data-moves]");
}

/** The move as it stands, if the row would land anywhere new. */
function move() {
  const [from, to] = [held?.from, held?.to].map((id) => rows().find((row) => row.id === id));
  if (!from || !to || from === to) return undefined;
  return { from, to, side: rows().indexOf(to) > rows().indexOf(from) ? "after" : "before" };
}

function show() {
  const now = move();
  for (const row of rows()) {
    row.classList.toggle("lifted", row === now?.from);
    for (const side of ["before", "after"]) row.classList.toggle(`lands-${side}`, row === now?.to && side === now.side);
  }
}

function letGo() {
  held = undefined;
  show();
}

function drop() {
  const [now, form] = [move(), formNamed("moving")];
  letGo();
  if (!now || !form) return;
  const [movers, others] = [now.from, now.to].map((row) => row.dataset.moves?.split(" ") ?? []);
  const field = (/** @type {string} */ name, value = "") => make("input", { type: "hidden", name, value });
  const beside = field(now.side, others?.at(now.side === "after" ? -1 : 0));
  all("[data-own]", form)[0]?.replaceChildren(...(movers ?? []).map((who) => field("who", who)), beside);
  form.requestSubmit();
}

/** @param {Event} event */
function gripped(event) {
  return closest(event, "[data-grip]")?.closest("[data-moves]")?.id;
}

on("pointerdown", (event) => {
  const from = gripped(event);
  if (from && event.button === 0) held = { from, to: from, startY: event.clientY };
});

on("pointermove", ({ clientY }) => {
  if (held?.startY === undefined || Math.abs(clientY - held.startY) < SLACK) return;
  const distance = (/** @type {HTMLElement} */ row) => {
    const { top, bottom } = row.getBoundingClientRect();
    return Math.max(top - clientY, clientY - bottom);
  };
  const [nearest] = rows().sort((a, b) => distance(a) - distance(b));
  held.to = nearest?.id ?? held.from;
  nearest?.scrollIntoView({ block: "nearest" });
  show();
});

on("pointerup", ({ clientY }) => {
  if (held?.startY === undefined) return;
  if (Math.abs(clientY - held.startY) < SLACK) letGo();
  else drop();
});

on("pointercancel", letGo);

on("focusout", (event) => {
  if (gripped(event) && held?.startY === undefined) letGo();
});

on("click", (event) => {
  if (!gripped(event)) return;
  if (move()) drop();
  else toast(["Drag this to move it in the order, or use ↑ and ↓ and then Enter."]);
});

// This Escape comes before the one that closes a picker.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !held) return;
  event.stopPropagation();
  toast([]);
  letGo();
}, { capture: true });

on("keydown", (event) => {
  const [from, step] = [gripped(event), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
  if (!from || !step) return;
  event.preventDefault();
  const at = held?.to ?? from;
  const to = rows()[rows().findIndex((row) => row.id === at) + step];
  held = { from, to: to?.id ?? at };
  to?.scrollIntoView({ block: "nearest" });
  show();
  const now = move();
  toast(now ? [`Enter puts ${now.from.dataset.name} ${now.side} ${now.to.dataset.name}.`] : []);
});

document.addEventListener("drawn", show);
