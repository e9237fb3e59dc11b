// Reads a viewer's attributes and text. A value that means nothing throws an error which names it.

/** @import { Request, Theme } from "../../web/wire.js" */

const USUAL_SPEED = 16;
/** @type {Theme[]} */
const THEMES = ['plain', 'age', 'trails', 'cycle'];
const SCHEMES = ['light', 'dark'];
const CONTROLS = ['play', 'step', 'reset', 'zoom', 'counts', 'open'];

/** @type {(element: Element, name: string, known: string[]) => string[]} */
function wordsOf(element, name, known) {
  const words =
    element
      .getAttribute(name)
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  const unknown = words.find((word) => !known.includes(word));
  if (unknown) throw new Error(`The ${name} attribute takes ${known.join(', ')}, but not "${unknown}".`);
  return words;
}

/** @param {Element} element */
export function controlsOf(element) {
  const words = wordsOf(element, 'controls', [...CONTROLS, 'none']);
  return words.length === 0 ? CONTROLS : words;
}

/**
 * Says whether the page wants the pattern to play when it is first seen, or leaves that to the pattern's script.
 * @param {Element} element
 */
export function autoplayOf(element) {
  const text = element.getAttribute('autoplay')?.trim().toLowerCase();
  return text === undefined ? undefined : !['off', 'false'].includes(text);
}

/**
 * Returns the name or the number that follows the `#` of `src`, which picks one of a file's several patterns.
 * @param {Element} element
 */
export const entryOf = (element) => element.getAttribute('src')?.match(/#(.+)/)?.[1] ?? '1';

/** @type {(element: Element) => Request} */
export function speedOf(element) {
  const text = element.getAttribute('speed')?.trim().toLowerCase() || String(USUAL_SPEED);
  if (text === 'max') return { type: 'speed', rate: null };
  if (Number(text) > 0 && Number.isFinite(Number(text))) return { type: 'speed', rate: Number(text) };
  throw new Error(`The speed attribute takes generations a second or max, but not "${text}".`);
}

/** @type {(element: Element, prefersDark: boolean) => { theme: Theme, dark: boolean }} */
export function lookOf(element, prefersDark) {
  const words = wordsOf(element, 'theme', [...THEMES, ...SCHEMES]);
  const dark = words.includes('dark') || (prefersDark && !words.includes('light'));
  return { theme: THEMES.find((theme) => words.includes(theme)) ?? 'plain', dark };
}

/**
 * Returns the text in a node. A blog's editor ends lines with `<br>` or `</p>`, often with a line end besides.
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  const BREAK = '\0';
  /** @type {(node: Node) => string} */
  const marked = (node) => {
    if (node instanceof Text) return node.data;
    const inner = [...node.childNodes].map(marked).join('');
    return node instanceof Element && node.matches('br, p, div') ? `${inner}${BREAK}` : inner;
  };
  return [...node.childNodes]
    .map(marked)
    .join('')
    .replaceAll(`${BREAK}\n`, '\n')
    .replaceAll(BREAK, '\n')
    .replaceAll('\xa0', ' ');
}

/**
 * Returns the pattern file, from `src` or else from the text without the indentation of the page's source.
 * @param {Element} element
 * @returns {Promise<ArrayBuffer>}
 */
export async function patternOf(element) {
  const src = element.getAttribute('src');
  if (src) {
    const response = await fetch(src).catch(() => undefined);
    if (response?.ok) return response.arrayBuffer();
    const cause = response
      ? `the server answered ${response.status}`
      : 'it is out of reach, or its host does not share it';
    throw new Error(`Cannot load ${src}: ${cause}.`);
  }
  const lines = textOf(element)
    .replace(/^\s*\n|\s+$/g, '')
    .split('\n');
  if (!lines[0]) throw new Error('This viewer has no pattern: put one inside it, or give it a src.');
  const indents = lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  const indent = indents.reduce((a, b) => Math.min(a, b));
  return new Blob([lines.map((line) => line.slice(indent)).join('\n')]).arrayBuffer();
}
