// Names in the log, in stat blocks and on chips open their card. They are marked as highlights,
// which leave the page as the server drew it. Only text that is new or has changed is read.

import { closest, on } from "./dom.js";
import { lookUp } from "./lookup.js";

/** In the roster, a tap on a row that has a link is for that link. */
const PLACES = "#log, .stat-block > :not(header), .chips, .who > span.name ~ .tags";
const CONTROLS = "a, button, summary, label, dt, .stat-block b, .tag:not(.focus):has(.icon)";
const WORD = /[\p{L}\p{N}]+/gu;
/** What makes a name the start of a longer word or name, as Shield is of Shield Guardian. */
const GOES_ON = /^(?:[\p{L}\p{N}'’]| \p{Lu}\p{Ll})/u;
/** What makes it the end of one. A sentence's first word has a capital anyway. */
const LEADS_IN = /[\p{Ll},] \p{Lu}\p{Ll}+ $/u;
/** In the parts of a roll, `Shield +2` is a Shield that adds 2, unless another number follows. */
const IS_PART = /^ [+−-]\d+(?:[,;)]| not|$)/u;

/** @typedef {{ cards: string[], plain: string[] }} Names Those that open a card, and those that only hold one that does. */
/** @typedef {Map<string, [name: string, opens: boolean][]>} Index Names by their first word. */

const holder = document.getElementById("names");
/** The library's names and the table's, each with the attribute that it was read from. */
const library = { stamp: "", index: /** @type {Index} */ (new Map()) };
const table = { stamp: "", index: /** @type {Index} */ (new Map()) };
/** @type {Map<Node, Range[]>} */
const marks = new Map();

/** @param {Names} names */
function indexed({ cards, plain }) {
  /** @type {Index} */
  const index = new Map();
  for (const [place, name] of [...plain, ...cards].entries()) {
    const first = name.match(WORD)?.[0] ?? "";
    index.set(first, [...(index.get(first) ?? []), [name, place >= plain.length]]);
  }
  return index;
}

/** @param {Node} node */
function unmark(node) {
  for (const range of marks.get(node) ?? []) CSS.highlights.get("name")?.delete(range);
  marks.delete(node);
}

/** @param {Node} node A text. */
function markText(node) {
  unmark(node);
  if (!node.parentElement?.closest(PLACES) || node.parentElement.closest(CONTROLS)) return;
  const text = node.nodeValue ?? "";
  const isRoll = node.parentElement.matches("small");
  const isPart = (/** @type {string} */ name, /** @type {number} */ start) => isRoll && name.includes(" +") && IS_PART.test(text.slice(start + name.lastIndexOf(" +")));
  let end = 0;
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    if (start < end) continue;
    const starting = [table, library].flatMap(({ index }) => index.get(word) ?? []);
    const fitting = starting.filter(([name]) => text.startsWith(name, start) && !isPart(name, start));
    const [name, opens] = fitting.sort(([a], [b]) => b.length - a.length)[0] ?? ["", false];
    end = start + name.length;
    if (!opens || GOES_ON.test(text.slice(end, end + 3)) || LEADS_IN.test(text.slice(0, start))) continue;
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    marks.set(node, [...(marks.get(node) ?? []), range]);
    CSS.highlights.get("name")?.add(range);
  }
}

/** @param {Node} node */
function mark(node) {
  if (node instanceof Text) return markText(node);
  if (!(node instanceof Element)) return;
  for (const place of node.closest(PLACES) ? [node] : node.querySelectorAll(PLACES)) {
    const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) markText(walker.currentNode);
  }
}

/** Reads the names again if they have changed. The browser keeps the library's under their address. */
async function learn() {
  const { names = "", atTable = "" } = holder?.dataset ?? {};
  if (atTable !== table.stamp) Object.assign(table, { stamp: atTable, index: indexed(JSON.parse(atTable)) });
  if (names === library.stamp) return;
  library.stamp = names;
  const list = await fetch(names).then((response) => (response.ok ? response.json() : undefined)).catch(() => undefined);
  if (names !== library.stamp) return;
  // After a failure the next update asks again.
  Object.assign(library, list ? { index: indexed(list) } : { stamp: "" });
  mark(document.body);
}

/** @param {MutationRecord[]} changes */
function follow(changes) {
  learn();
  for (const node of marks.keys()) if (!node.isConnected) unmark(node);
  for (const { type, target, addedNodes } of changes) (type === "characterData" ? [target] : [...addedNodes]).forEach(mark);
}

/** @param {MouseEvent} event */
function nameAt({ target, clientX: x, clientY: y }) {
  const holds = (/** @type {DOMRect} */ box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const ranges = target instanceof Element ? [...target.childNodes].flatMap((node) => marks.get(node) ?? []) : [];
  return ranges.find((range) => [...range.getClientRects()].some(holds));
}

/**
 * The words of its line that come before a name, which can say what it means.
 * @param {Range} name
 */
function before(name) {
  const lead = name.cloneRange();
  lead.collapse(true);
  lead.setStart(name.startContainer.parentElement?.closest("p, li, div") ?? name.startContainer, 0);
  return lead.toString().slice(-400);
}

if (holder && "highlights" in CSS) {
  CSS.highlights.set("name", new Highlight());
  new MutationObserver(follow).observe(document.body, { childList: true, characterData: true, subtree: true });
  document.addEventListener("drawn", learn);
  learn();
}

on("mousemove", (event) => document.documentElement.classList.toggle("on-name", Boolean(nameAt(event))));
on("click", (event) => {
  const name = getSelection()?.isCollapsed && nameAt(event);
  if (!name) return;
  const after = name.endContainer.nodeValue?.slice(name.endOffset, name.endOffset + 20) ?? "";
  lookUp(name.toString(), { before: before(name), after, in: closest(event, ".chips, .tags") ? "chip" : "line" });
});
