// Messages and open questions stand in a dock at the foot of the window. The style sheets take its
// height, `--dock`, away from the page, so that no control is left behind it.

import { pressed, unasked } from "./taps.js";

const dock = document.getElementById("dock");

/** @param {HTMLElement} dock */
function makeRoom(dock) {
  const room = dock.getBoundingClientRect();
  document.documentElement.style.setProperty("--dock", `${Math.ceil(room.height)}px`);
  for (const control of [pressed(), document.activeElement]) {
    if (!control || control === document.body || dock.contains(control)) continue;
    const box = control.getBoundingClientRect();
    const isBehind = box.bottom > room.top && box.top < room.bottom && box.right > room.left;
    if (isBehind && room.height > 0) control.scrollIntoView({ block: "nearest" });
  }
}

if (dock) new ResizeObserver(() => unasked(() => makeRoom(dock))).observe(dock);
