// Requests to the table, over a network that may drop them.

import { campaign } from "./dom.js";

/** Milliseconds to wait before each new try of a post that got no answer. */
const RETRIES = [300, 1500];

let connection = new AbortController();

/** Gives up on every request that is under way, since the network has gone silent. */
export function hangUp() {
  connection.abort();
  connection = new AbortController();
}

/**
 * @param {string} url
 * @param {RequestInit} how
 * @returns {Promise<{ response: Response, text: string } | undefined>} Nothing, if no whole answer came.
 */
export async function request(url, how) {
  try {
    const response = await fetch(url, { ...how, signal: connection.signal });
    return { response, text: await response.text() };
  } catch {
    return undefined;
  }
}

/** @param {FormData} data */
export function encoded(data) {
  return new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
}

/**
 * What the table offers for something half typed. Nothing, if it does not answer.
 * @param {string} path
 * @param {Record<string, string>} query
 */
export async function suggestions(path, query) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`).catch(() => undefined);
  return response?.ok ? response.json() : [];
}

/**
 * Every try carries the same id, so the table applies it once, and only to this page's campaign.
 * @param {string} url
 * @param {FormData | URLSearchParams} body
 * @param {boolean} [changes] Whether it may change something. If not, it needs no id.
 * @returns {Promise<{ error?: string }>} What the server answered.
 */
export async function post(url, body, changes = true) {
  const headers = new Headers({ "rollwright-campaign": campaign() });
  if (changes) headers.set("idempotency-key", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  for (const wait of [0, ...RETRIES]) {
    if (wait) await new Promise((resume) => setTimeout(resume, wait));
    const { response, text = "" } = (await request(url, { method: "POST", headers, body })) ?? {};
    if (!response) continue;
    if (response.headers.get("content-type")?.includes("json")) return JSON.parse(text);
    return response.ok ? {} : { error: text || response.statusText };
  }
  return { error: "The table did not answer. Check the Wi-Fi and that Rollwright is running, and see whether it went through." };
}
