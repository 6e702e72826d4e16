// Keeps the page as the server draws it now, and moves between pages without a reload.

import { all, base, closest, on } from "./dom.js";
import { patch } from "./patch.js";

/** @type {EventSource | undefined} */
let stream;
/** Counts what has been shown or asked for, so that a slow answer cannot cover a newer one. */
let latest = 0;
let shownPath = location.pathname;

/** @param {string} html */
function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const revealed = all("[data-reveal]");
  // Nothing that was typed on one page belongs on another.
  if (shownPath !== location.pathname) document.getElementById("main")?.replaceChildren();
  shownPath = location.pathname;
  document.title = fresh.title;
  patch(document.body, fresh.body);
  for (const element of all("[data-reveal]")) {
    if (!revealed.includes(element)) element.scrollIntoView({ block: element.offsetHeight > 200 ? "start" : "nearest" });
  }
  document.dispatchEvent(new Event("drawn"));
}

/** @param {string} text */
function sayOffline(text) {
  document.getElementById("offline")?.replaceChildren(text);
}

/** Follows this page. A browser allows six connections to a host, so a hidden tab lets go of its own. */
export function follow() {
  stream?.close();
  if (document.hidden) return;
  const page = location.pathname.slice(base.length) + location.search;
  const own = (stream = new EventSource(`${base}/live?${new URLSearchParams({ page: page || "/" })}`));
  own.addEventListener("page", ({ data }) => {
    latest += 1;
    sayOffline("");
    show(data);
  });
  own.addEventListener("unseated", () => location.reload());
  own.addEventListener("error", () => {
    sayOffline("Reconnecting to the table…");
    // A browser gives up after a refusal, which a seat that is gone gets for good.
    if (own.readyState === EventSource.CLOSED) setTimeout(() => refresh().then(follow), 2000);
  });
}

/** Draws the page again, without waiting for the stream. */
export async function refresh() {
  const ticket = ++latest;
  try {
    const response = await fetch(location.href, { headers: { accept: "text/html" } });
    if (response.status === 401) return location.reload();
    const html = await response.text();
    if (ticket === latest && response.headers.get("content-type")?.startsWith("text/html")) show(html);
  } catch {
    sayOffline("Reconnecting to the table…");
  }
}

/**
 * @param {string | URL} url
 * @param {boolean} replaces Whether it takes the place of this page in the history.
 */
export async function go(url, replaces) {
  const isElsewhere = new URL(url, location.href).pathname !== location.pathname;
  stream?.close();
  history[replaces && !isElsewhere ? "replaceState" : "pushState"](null, "", url);
  document.documentElement.ariaBusy = "true";
  await refresh();
  document.documentElement.ariaBusy = null;
  if (isElsewhere) {
    scrollTo(0, 0);
    all("main [autofocus]")[0]?.focus();
  }
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  follow();
}

on("click", (event) => {
  const link = closest(event, "a[href]:not([download], [target])");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.origin !== location.origin || !link.pathname.startsWith(`${base}/`) || link.pathname.includes("/api/")) return;
  event.preventDefault();
  link.closest("details.menu")?.removeAttribute("open");
  const url = new URL(link.href);
  const tray = document.getElementById("tray");
  if ("dice" in link.dataset && tray instanceof HTMLFormElement) {
    for (const [name, value] of new FormData(tray)) if (value) url.searchParams.append(name, String(value));
    tray.reset();
  }
  go(url, "replace" in link.dataset);
});

on("visibilitychange", follow);
addEventListener("popstate", () => go(location.href, true));
