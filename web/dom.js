// Small helpers for finding and making elements. Text only ever enters the page as text.

/**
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

/** @param {string} selector */
export const all = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

/**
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
 * A decorative drawing of one path.
 * @param {string} viewBox
 * @param {string} outline
 */
export function drawing(viewBox, outline) {
  const svg = svgElement('svg', { viewBox, 'aria-hidden': 'true' });
  svg.append(svgElement('path', { d: outline }));
  return svg;
}

/**
 * A radio button or check box that looks like a key.
 * @param {string} text
 * @param {Partial<Pick<HTMLInputElement, "type" | "name" | "checked" | "onchange">>} properties
 */
export const chip = (text, properties) => make('label', {}, make('input', properties), text);

/**
 * Leaves unchanged text alone, so that it costs no layout and is not announced again.
 * @param {Node} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onSubmit(id, act) {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    act();
  });
}

/** @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof Element &&
  target.matches('textarea, select, input:not([type=range], [type=checkbox], [type=radio])');

export const focusBoard = () => byId('board').focus({ preventScroll: true });

const ONLY_TOUCH = matchMedia('(hover: none) and (pointer: coarse)');

/** Such a screen cannot point at a cell without pressing it. */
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
