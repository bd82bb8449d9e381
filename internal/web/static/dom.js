// Elements are only ever given text, never markup, so pasted text stays text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Gives a list new choices, and keeps the wanted one if it is among them, else the last.
 * @param {HTMLSelectElement} select
 * @param {(string | number)[]} choices
 * @param {string} wanted
 */
export function offer(select, choices, wanted = select.value) {
  const values = [...new Set(choices.map(String))];
  select.replaceChildren(...values.map((value) => make("option", {}, value)));
  select.value = values.includes(wanted) ? wanted : (values.at(-1) ?? "");
}

/**
 * Shows a message, which a screen reader also speaks.
 * @param {string} message
 * @param {{alarm?: boolean, where?: string}} how
 */
export function say(message, { alarm = false, where = "status" } = {}) {
  byId(where).textContent = alarm ? `⚠ ${message}` : message;
  byId(where).classList.toggle("alarm", alarm);
}

/**
 * @param {number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

let pending = Promise.resolve();

/**
 * Runs the user's actions one after another, however quickly they come, and shows a failure.
 * @param {() => unknown} action
 * @param {string} [where] the id of the message to show it in
 */
export function act(action, where) {
  pending = pending.then(action).then(
    () => {},
    (error) => say(error instanceof Error ? error.message : String(error), { alarm: true, where }),
  );
}

/**
 * @param {string} id
 * @param {() => unknown} action
 * @param {string} [where] as for act
 */
export function onClick(id, action, where) {
  byId(id).addEventListener("click", () => act(action, where));
}
