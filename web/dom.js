// These are small helpers for finding and making elements. Text only ever enters the page as text.

/**
 * Returns the element with this id. Throws an error if the page has no such element of that kind.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no suitable #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * Returns every element that matches a selector, as an array.
 * @param {string} selector
 */
export const all = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

/**
 * Creates an element with these properties and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Record<string, string>) => SVGElement} */
export function svgElement(tag, attributes = {}) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * Makes a decorative SVG picture of one path.
 * @param {string} viewBox
 * @param {string} outline
 */
export function pathPicture(viewBox, outline) {
  const svg = svgElement('svg', { viewBox, 'aria-hidden': 'true' });
  svg.append(svgElement('path', { d: outline }));
  return svg;
}

/**
 * Makes a radio button or a check box that looks like a key.
 * @param {string} text
 * @param {Partial<Pick<HTMLInputElement, "type" | "name" | "checked" | "onchange">>} properties
 */
export const chip = (text, properties) => make('label', {}, make('input', properties), text);

/**
 * Sets an element's text. Unchanged text is left alone, so that it costs no layout and is not announced again.
 * @param {Node} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Calls `act` whenever the form with this id is submitted, and keeps the browser from leaving the page.
 * @param {string} id
 * @param {(event: SubmitEvent) => void} act
 */
export function onSubmit(id, act) {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    act(event);
  });
}

/** @type {(id: string, act: (event: MouseEvent) => unknown) => void} */
export const onClick = (id, act) => byId(id).addEventListener('click', act);

/** @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof Element &&
  target.matches('textarea, select, input:not([type=range], [type=checkbox], [type=radio])');

export const focusBoard = () => byId('board').focus({ preventScroll: true });

const ONLY_TOUCH = matchMedia('(hover: none) and (pointer: coarse)');

/** Says whether the device has only a touch screen, which cannot point at a cell without pressing it. */
export const hasOnlyTouch = () => ONLY_TOUCH.matches;

/**
 * Fills in the words and the progress bar of a box, which shows only while there is a task.
 * @param {HTMLElement} box
 * @param {{ label: string, progress: number } | null | undefined} task
 */
export function showTask(box, task) {
  box.hidden = !task;
  if (!task) return;
  setText(/** @type {Element} */ (box.querySelector('span')), task.label);
  /** @type {HTMLProgressElement} */ (box.querySelector('progress')).value = task.progress;
}
