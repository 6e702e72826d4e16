// A worker that fetches the official wording. The server lets it, and no page, reach the sources.

/** Milliseconds that one file may take. */
const PATIENCE = 120_000;

/**
 * The browser checks the hash, which it does on a page that is not secure too.
 * @param {URL} url
 * @param {string} hex
 */
async function pinned(url, hex) {
  const digest = btoa(hex.replace(/../g, (byte) => String.fromCharCode(parseInt(byte, 16))));
  return (await get(url, `sha256-${digest}`)).blob();
}

/** @param {URL} url */
function get(url, integrity = "") {
  return fetch(url, { integrity, credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
}

/**
 * A fetch with a hash fails in the same way whatever went wrong, so this asks again without.
 * @param {URL} url
 * @param {string} name
 */
async function whyNot(url, name) {
  try {
    const response = await get(url);
    if (!response.ok) return `${url.host} answered ${response.status} for ${name}.`;
    await response.blob();
    return `${name} from ${url.host} is not the pinned file, for its hash differs.`;
  } catch {
    return `this browser could not get ${name} from ${url.host}. Check the internet connection, or drop the files below.`;
  }
}

addEventListener("message", async ({ data: { from, sha256 } }) => {
  const [wanted, files] = [Object.entries(sha256), /** @type {File[]} */ ([])];
  for (const [name, hex] of wanted) {
    postMessage({ progress: `Fetching ${name} (${files.length + 1} of ${wanted.length})…` });
    const url = new URL(name, from);
    const blob = await pinned(url, hex).catch(() => undefined);
    if (!blob) return postMessage({ error: await whyNot(url, name) });
    files.push(new File([blob], name));
  }
  postMessage({ files });
});
