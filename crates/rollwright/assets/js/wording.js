// The buttons that fetch the official wording, and hand it to the table.

import { base, closest, on } from "./dom.js";
import { refresh } from "./live.js";
import { post } from "./requests.js";
import { toast } from "./toast.js";

/** Editions are fetched one after another. */
let queue = Promise.resolve();
/** @type {Set<string>} */
const waiting = new Set();

/** @param {string} text */
function progress(text) {
  document.getElementById("fetching")?.replaceChildren(text);
}

/**
 * @param {object} order Where the files are, and their hashes.
 * @returns {Promise<{ files?: File[], error?: string }>}
 */
function fetchAll(order) {
  const worker = new Worker(`${base}/settings/wording/fetcher.js`);
  return new Promise((done) => {
    worker.onmessage = ({ data }) => (data.progress ? progress(data.progress) : done(data));
    worker.onerror = () => done({ error: "the fetch could not be started. Reload the page and try again." });
    worker.postMessage(order);
  }).finally(() => worker.terminate());
}

/** @param {{ edition: string }} order */
async function add(order) {
  const { files = [], error: failure } = await fetchAll(order);
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const { error } = failure ? { error: `Nothing was added: ${failure}` } : await post(`${base}/settings/wording/fetched?edition=${order.edition}`, body);
  progress("");
  waiting.delete(order.edition);
  const slot = document.querySelector("#fetching + .error");
  if (error) return slot ? slot.append(error, " ") : toast([error], { refused: true });
  await refresh();
  toast([`The official wording of ${order.edition} is added.`]);
}

on("click", (event) => {
  const order = JSON.parse(closest(event, "[data-fetches]")?.dataset.fetches ?? "null");
  if (!order || waiting.has(order.edition)) return;
  waiting.add(order.edition);
  document.querySelector("#fetching + .error")?.replaceChildren();
  queue = queue.then(() => add(order));
});
