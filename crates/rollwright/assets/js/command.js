// The command bar's completions and history.

import { all, base, make } from "./dom.js";
import { suggestions } from "./requests.js";

/** @typedef {{ line: string, word: string, hint: string }} Completion */

const HISTORY = "rollwright-history";
const REMEMBERED = 100;

const form = document.getElementById("command");
const input = form?.querySelector("input");
const list = document.getElementById("completions");

/** @type {Completion[]} */
let offers = [];
/** The offer that the arrow keys are on, or -1. */
let picked = -1;
/** @type {string[]} */
const past = JSON.parse(localStorage.getItem(HISTORY + base) ?? "[]");
/** How far back in the history the bar is. */
let back = 0;
let sent = "";

/** @param {Completion[]} completions */
function offer(completions, index = -1) {
  [offers, picked] = [completions, index];
  const items = offers.map(({ word, hint }, at) =>
    make("li", { id: `completion-${at}`, role: "option", ariaSelected: String(at === picked) }, word, make("small", {}, hint)),
  );
  list?.replaceChildren(...items);
  input?.setAttribute("aria-expanded", String(items.length > 0));
  input?.setAttribute("aria-activedescendant", items[picked]?.id ?? "");
}

async function suggest() {
  const line = input?.value ?? "";
  back = 0;
  const completions = await suggestions(`${base}/complete`, { line });
  if (line === input?.value) offer(completions);
}

/** @param {Completion | undefined} completion */
function accept(completion) {
  if (!input || !completion) return;
  input.value = completion.line;
  offer([]);
  suggest();
}

input?.addEventListener("input", suggest);
input?.addEventListener("focus", suggest);

input?.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isCompleting = event.key === "Tab" && !event.shiftKey && input.value !== "" && offers.length > 0;
  if (isCompleting || (event.key === "Enter" && picked >= 0)) {
    accept(offers[Math.max(picked, 0)]);
  } else if (step && (back > 0 || (step < 0 && picked < 0))) {
    back = Math.min(back - step, past.length);
    input.value = past[past.length - back] ?? "";
    offer([]);
  } else if (step) {
    offer(offers, Math.min(picked + step, offers.length - 1));
  } else {
    return;
  }
  event.preventDefault();
});

list?.addEventListener("pointerdown", (event) => {
  event.preventDefault();
  accept(offers[all("li", list).findIndex((item) => event.composedPath().includes(item))]);
});

form?.addEventListener("submit", () => {
  sent = input?.value.trim() ?? "";
  offer([]);
});

form?.addEventListener("done", () => {
  if (sent && past.at(-1) !== sent) past.push(sent);
  back = 0;
  offer([]);
  localStorage.setItem(HISTORY + base, JSON.stringify(past.slice(-REMEMBERED)));
});
