// Small helpers for the page. Text only ever reaches it as text nodes.

/**
 * The element with this id, which must be of this kind.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`#${id} is not a ${kind.name}`);
  return element;
}

export const part = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Calls back with the value of the radio button chosen in a group.
 * @template {string} T
 * @param {string} id
 * @param {(value: T) => unknown} chosen
 */
export function onChoice(id, chosen) {
  part(id).addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) chosen(/** @type {T} */ (target.value));
  });
}

/**
 * Checks one of a group's radio buttons.
 * @param {string} id
 * @param {string} value
 */
export function showChoice(id, value) {
  for (const radio of part(id).querySelectorAll("input")) radio.checked = radio.value === value;
}

/**
 * Shows a dialog, and gives the value of the button that closed it: empty if it was cancelled.
 * @param {string} id
 * @returns {Promise<string>}
 */
export function ask(id) {
  const dialog = find(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
