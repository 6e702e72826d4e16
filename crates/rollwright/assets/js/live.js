// Keeps the page as the server draws it now, and moves between pages without a reload.

import { all, base, campaign, closest, formNamed, on } from "./dom.js";
import { patch } from "./patch.js";
import { hangUp, request } from "./requests.js";
import { asked, unasked } from "./taps.js";
import { toast } from "./toast.js";
import { keepingTyped } from "./typed.js";

/** Milliseconds of silence after which a stream counts as lost. The server pings every two seconds. */
const SILENCE = 6000;
/** Milliseconds before a stream that was refused is tried again. */
const RETRY = 2000;

/** @type {EventSource | undefined} */
let stream;
/** @type {number | undefined} */
let watchdog;
/** Counts what has been shown or asked for, so that a slow answer cannot cover a newer one. */
let latest = 0;
/** How many of this page's own forms and links are under way. */
let underWay = 0;
let shownPath = location.pathname;

/** @param {Document} fresh */
function draw(fresh) {
  const revealed = all("[data-reveal]");
  const [isOtherPage, isOtherCampaign] = [shownPath !== location.pathname, (fresh.body.dataset.campaign ?? "") !== campaign()];
  // Nothing that was typed on one page, or for one campaign, belongs on another.
  if (isOtherPage || isOtherCampaign) document.getElementById("main")?.replaceChildren();
  if (isOtherCampaign) for (const form of document.forms) form.reset();
  if (isOtherPage || isOtherCampaign) toast([]);
  shownPath = location.pathname;
  document.title = fresh.title;
  keepingTyped(() => patch(document.body, fresh.body));
  for (const element of all("[data-reveal]")) {
    if (!revealed.includes(element)) element.scrollIntoView({ block: element.offsetHeight > 200 ? "start" : "nearest" });
  }
  document.dispatchEvent(new Event("drawn"));
  if (isOtherCampaign && !isOtherPage) leaveCampaign();
}

/** An address such as `/party/1/edit` means someone else in another campaign, so only its section is kept. */
function leaveCampaign() {
  const section = `${base}/${location.pathname.slice(base.length).split("/")[1] ?? ""}`;
  const leaving = location.pathname + location.search === section ? Promise.resolve() : go(section, true);
  if (underWay === 0) leaving.then(() => toast(["Another campaign has been opened."], { stays: true }));
}

/**
 * @param {string} html
 * @param {boolean} isAsked Whether it is the answer to something that was done on this page.
 */
function show(html, isAsked) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  (isAsked ? asked : unasked)(() => draw(fresh));
}

/**
 * Waits for a post. What the stream shows meanwhile is taken to be its result.
 * @template T
 * @param {Promise<T>} work
 */
export function awaiting(work) {
  underWay += 1;
  return work.finally(() => (underWay -= 1));
}

/** @param {boolean} isLost */
function sayLost(isLost) {
  const [line, text] = [document.getElementById("offline"), isLost ? "Reconnecting to the table… This page may be out of date." : ""];
  if (line && line.textContent !== text) line.textContent = text;
}

/**
 * Follows the page anew unless something is heard in time.
 * @param {number} wait
 */
function expect(wait) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    sayLost(true);
    if (wait === SILENCE) hangUp();
    follow();
  }, wait);
}

/** Follows this page. A browser allows six connections to a host, so a hidden tab lets go of its own. */
export function follow() {
  stream?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  const page = location.pathname.slice(base.length) + location.search;
  const own = (stream = new EventSource(`${base}/live?${new URLSearchParams({ page: page || "/" })}`));
  expect(SILENCE);
  const heard = () => {
    expect(SILENCE);
    sayLost(false);
  };
  own.addEventListener("ping", heard);
  own.addEventListener("page", ({ data }) => {
    latest += 1;
    heard();
    show(data, underWay > 0);
  });
  own.addEventListener("unseated", () => location.reload());
  own.addEventListener("error", () => {
    sayLost(true);
    expect(RETRY);
    // A stream does not say why it was refused. The page does, if its seat is gone.
    if (own.readyState === EventSource.CLOSED) refresh(false);
  });
}

/** Draws the page again, without waiting for the stream. */
export async function refresh(isAsked = true) {
  const ticket = ++latest;
  const { response, text = "" } = (await request(location.href, { headers: { accept: "text/html" } })) ?? {};
  if (response?.status === 401) return location.reload();
  // A proxy's error page, or a refusal, is not the table.
  const isPage = (response?.ok || response?.status === 404) && response.headers.get("content-type")?.startsWith("text/html");
  if (ticket !== latest) return;
  if (isPage) show(text, isAsked);
  else if (response?.status === 403) location.reload();
  else sayLost(true);
}

/** A refusal that the server has drawn into the page. */
function warning() {
  return all("main .notice[role=alert]")[0];
}

/**
 * @param {string | URL} url
 * @param {boolean} replaces Whether it takes the place of this page in the history.
 */
export async function go(url, replaces) {
  const isElsewhere = new URL(url, location.href).pathname !== location.pathname;
  stream?.close();
  expect(SILENCE);
  history[replaces && !isElsewhere ? "replaceState" : "pushState"](null, "", url);
  document.body.ariaBusy = "true";
  const warned = warning()?.textContent;
  await refresh();
  document.body.ariaBusy = null;
  if (isElsewhere) {
    scrollTo(0, 0);
    all("main [autofocus]")[0]?.focus();
  }
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  // One that stands while an option is changed has been seen.
  if (!replaces || warning()?.textContent !== warned) warning()?.scrollIntoView({ block: "nearest" });
  follow();
}

on("click", (event) => {
  const link = closest(event, "a[href]:not([download], [target])");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.origin !== location.origin || !link.pathname.startsWith(`${base}/`) || link.pathname.includes("/api/")) return;
  event.preventDefault();
  link.closest("details.menu")?.removeAttribute("open");
  const url = new URL(link.href);
  const tray = formNamed("tray");
  if ("dice" in link.dataset && tray) {
    for (const [name, value] of new FormData(tray)) if (value) url.searchParams.append(name, String(value));
    tray.reset();
  }
  go(url, "replace" in link.dataset);
});

// A stream that a sleep or another network has cut off looks open, so it is not trusted.
for (const name of ["visibilitychange", "resume"]) document.addEventListener(name, follow);
for (const name of ["online", "offline"]) addEventListener(name, follow);
addEventListener("pageshow", ({ persisted }) => persisted && follow());
addEventListener("popstate", () => go(location.href, true));
