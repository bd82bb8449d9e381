// Views describe elements, and patch makes the page match. An element that stays is
// kept, with its focus, its slide and any click that is half done. Elements are only
// ever given text, never markup, so pasted text stays text.

/** @typedef {Record<string, any>} Attributes */
/** @typedef {{tag: string, attributes: Attributes, children: Child[]}} Markup */
/** @typedef {{[index: number]: Child, length: number}} Children */
/** @typedef {Markup | string | false | null | undefined | Children} Child */

const svg = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, {identity: string, attributes: Attributes}>} */
const drawn = new WeakMap();

/**
 * Describes an element. Beside its attributes it may have a key, which tells it from
 * its siblings as an id does; handlers such as onclick; and custom properties such as --row.
 * @type {(tag: string, attributes?: Attributes, ...children: Child[]) => Markup}
 */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/** @type {(...names: unknown[]) => string} Joins the names that are not false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @type {(child: Child) => (Markup | string)[]} */
const flatten = (child) => (Array.isArray(child) ? child.flatMap(flatten) : child ? [/** @type {Markup | string} */ (child)] : []);

/**
 * @param {Element} parent
 * @param {Child} children
 */
export function patch(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.identity, node]));
  /** @type {Map<string, number>} */
  const seen = new Map();
  const nodes = flatten(children).map((child) => {
    const kind = typeof child === "string" ? "text" : `${child.tag} ${child.attributes.key ?? child.attributes.id ?? ""}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    const identity = `${kind} ${seen.get(kind)}`;
    const node = old.get(identity) ?? create(child, parent);
    if (typeof child !== "string") refresh(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    drawn.set(node, { identity, attributes: typeof child === "string" ? {} : child.attributes });
    return node;
  });
  const staying = new Set(nodes);
  for (const node of old.values()) if (!staying.has(node)) node.remove();
  nodes.forEach((node, i) => parent.childNodes[i] === node || parent.insertBefore(node, parent.childNodes[i] ?? null));
}

/**
 * @param {Markup | string} child
 * @param {Element} parent
 * @returns {ChildNode}
 */
function create(child, parent) {
  if (typeof child === "string") return document.createTextNode(child);
  return child.tag === "svg" || parent.namespaceURI === svg ? document.createElementNS(svg, child.tag) : document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Markup} markup
 */
function refresh(element, { attributes, children }) {
  const before = drawn.get(element)?.attributes ?? {};
  patch(element, children); // first, since a list's value must be among its options
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
    else if (name.startsWith("on") || name === "value" || name === "checked") setProperty(element, name, value ?? null);
    else if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/** @type {(element: object, name: string, value: unknown) => unknown} Setting a box to what it holds would disturb typing. */
const setProperty = (element, name, value) => Reflect.get(element, name) === value || Reflect.set(element, name, value);
