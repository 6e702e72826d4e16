(() => {
  // What large text breaks on a page: an empty list if nothing.
  const faults = new Set();
  const root = document.querySelector("dialog[open]") ?? document.body;
  const isShown = (it) => it.checkVisibility() && !it.closest(".unseen, svg") && getComputedStyle(it).clipPath !== "inset(50%)";
  const named = (it) => `${it.parentElement.className || it.parentElement.id} > ${it.localName}.${it.className || it.name || ""}`;
  const spare = document.documentElement.scrollWidth - document.documentElement.clientWidth;
  if (spare > 0) faults.add(`the page is ${spare} px too wide`);

  const [texts, range] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Range()];
  while (texts.nextNode()) {
    const [text, holder] = [texts.currentNode, texts.currentNode.parentElement];
    if (!isShown(holder) || holder.closest("textarea, select, a[href^=http]")) continue;
    const control = holder.closest("button, .button, .tag, .health, .panel, .combatant");
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const parts = [...range.getClientRects()];
      if (word.length < 16 && parts.some((part) => part.top > parts[0].top + parts[0].height / 2)) faults.add(`"${word}" breaks in ${named(holder)}`);
      let isLoose = Boolean(control?.offsetWidth) && range.getBoundingClientRect().right > control.getBoundingClientRect().right + 2;
      for (let it = holder; isLoose && it !== control.parentElement; it = it.parentElement) {
        isLoose = getComputedStyle(it).overflowX === "visible" && !it.matches(".menu-panel");
      }
      if (isLoose) faults.add(`text runs out of ${named(control)}`);
    }
  }
  for (const it of root.querySelectorAll("input:not([type=checkbox], [type=radio], [type=hidden]), select, .name")) {
    if (!isShown(it)) continue;
    const letters = it.getBoundingClientRect().width / parseFloat(getComputedStyle(it).fontSize);
    const isSqueezed = it.matches(".name") ? letters < 2 && it.scrollWidth > it.clientWidth : letters < 2.5;
    if (isSqueezed) faults.add(`${named(it)} has shrunk`);
  }
  return [...faults];
})();
