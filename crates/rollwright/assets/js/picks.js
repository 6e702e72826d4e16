// Keeps the address in step with the targets that are picked, so that the server can draw their odds.

import { all } from "./dom.js";
import { go } from "./live.js";

/** @type {number | undefined} */
let waiting;

function send() {
  const [form] = all("form[data-picks]");
  if (!(form instanceof HTMLFormElement) || form.ariaBusy || document.body.ariaBusy) return;
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]).filter(([, value]) => value);
  const aims = fields.filter(([name]) => /^(target$|share-|aim-)/.test(name ?? ""));
  const attackers = fields.filter(([name]) => name === "who" && aims.length > 0);
  const [url, picks] = [new URL(location.href), String(new URLSearchParams([...aims, ...attackers]))];
  if (picks === (url.searchParams.get("picks") ?? "")) return;
  url.searchParams.set("picks", picks);
  go(url, true);
}

for (const name of ["input", "click", "drawn"]) {
  document.addEventListener(name, () => {
    clearTimeout(waiting);
    waiting = setTimeout(send, 200);
  });
}
