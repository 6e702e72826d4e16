// Names in the log, in stat blocks and on chips open their card. They are marked as highlights,
// which leave the page as the server drew it.

import { all, base, closest, on } from "./dom.js";
import { lookUp } from "./lookup.js";

const PLACES = "#log, .stat-block > :not(header), .chips";
const CONTROLS = "a, button, summary, label, dt";

/** @type {Range[]} */
let marks = [];

/** @param {RegExp} names */
function mark(names) {
  marks = all(PLACES).flatMap((place) => {
    const [walker, ranges] = [document.createTreeWalker(place, NodeFilter.SHOW_TEXT), /** @type {Range[]} */ ([])];
    for (let text = walker.nextNode(); text; text = walker.nextNode()) {
      if (text.parentElement?.closest(CONTROLS)) continue;
      for (const { 0: name, index } of text.nodeValue?.matchAll(names) ?? []) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + name.length);
        ranges.push(range);
      }
    }
    return ranges;
  });
  CSS.highlights.set("name", new Highlight(...marks));
}

/** @param {MouseEvent} event */
function nameAt(event) {
  const { target, clientX: x, clientY: y } = event;
  const holds = (/** @type {DOMRect} */ box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  return marks.find((range) => range.startContainer.parentNode === target && [...range.getClientRects()].some(holds))?.toString();
}

async function start() {
  const response = await fetch(`${base}/lookup/names`).catch(() => undefined);
  /** @type {string[]} */
  const list = response?.ok ? await response.json() : [];
  if (list.length === 0) return;
  const longestFirst = list.sort((a, b) => b.length - a.length).map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const names = new RegExp(`\\b(?:${longestFirst.join("|")})(?![\\w'])`, "g");
  mark(names);
  new MutationObserver(() => mark(names)).observe(document.body, { childList: true, characterData: true, subtree: true });
}

if (document.getElementById("lookup") && "highlights" in CSS) start();

on("mousemove", (event) => document.documentElement.classList.toggle("on-name", Boolean(closest(event, PLACES) && nameAt(event))));
on("click", (event) => {
  const name = closest(event, PLACES) && getSelection()?.isCollapsed && nameAt(event);
  if (name) lookUp(name);
});
