// The page of a seat whose campaign is closed. It asks until the answer is another, and then loads that.

/** Milliseconds between two questions. */
const EVERY = 2000;

async function ask() {
  const how = { headers: { accept: "text/html" }, signal: AbortSignal.timeout(5 * EVERY) };
  const response = document.hidden ? undefined : await fetch(location.href, how).catch(() => undefined);
  if (response && response.status < 500 && !response.headers.has("retry-after")) location.reload();
  else setTimeout(ask, EVERY);
}

setTimeout(ask, EVERY);

export {};
