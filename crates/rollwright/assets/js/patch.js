// Makes the page match a newly drawn one while keeping focus, typed text, scrolling and open menus.
//
// Only attributes are copied. A browser shows a field's `value` attribute until someone types in it,
// so a field that nobody has touched is refreshed and an edited one is left alone.

/** Attributes that the script or the user sets. */
const OURS = new Set(["open", "aria-busy", "aria-invalid", "aria-expanded", "aria-activedescendant"]);

/**
 * @param {Node} node
 * @returns {string} What must be equal for one node to be made into another.
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const isField = node.matches("input, select, textarea");
  // A form's `id` property is shadowed by a field of that name.
  const name = node.getAttribute("id") ?? node.getAttribute("data-id") ?? "";
  const field = isField ? ["name", "type"].map((key) => node.getAttribute(key)) : [];
  const value = node.matches("[type=checkbox], [type=radio]") ? node.getAttribute("value") : "";
  return [node.nodeName, name, ...field, value].join(" ");
}

/**
 * @param {Element} element
 * @param {Element} fresh
 */
export function patch(element, fresh) {
  if (element.isEqualNode(fresh)) return;
  for (const name of element.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OURS.has(name)) element.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) !== value && !OURS.has(name)) element.setAttribute(name, value);
  }
  if (!element.hasAttribute("data-own")) patchChildren(element, fresh);
}

/**
 * @param {Element} element
 * @param {Element} fresh
 */
function patchChildren(element, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of element.childNodes) {
    if (child instanceof Element && child.matches("[data-remark]")) continue;
    const key = identity(child);
    if (!spare.get(key)?.push(child)) spare.set(key, [child]);
  }
  const children = [...fresh.childNodes].map((wanted) => {
    const child = spare.get(identity(wanted))?.shift();
    if (child instanceof Element && wanted instanceof Element) patch(child, wanted);
    else if (child && child.nodeValue !== wanted.nodeValue) child.nodeValue = wanted.nodeValue;
    return child ?? wanted;
  });
  for (const child of [...spare.values()].flat()) child.remove();

  // A node that is moved loses focus, so the one that holds it stays and the others go around it.
  const focused = children.find((child) => child.contains(document.activeElement));
  let next = element.firstChild;
  for (const child of children) {
    while (next instanceof Element && next.matches("[data-remark]")) next = next.nextSibling;
    if (child === next || child === focused) next = child.nextSibling;
    else element.insertBefore(child, next);
  }
}
