// Runs the time bar: a graph of the run, along which a pointer or the keys move the board.

import { focusBoard } from './dom.js';
import { Graph, generationAt, shareOf } from './graph.js';
import { grouped } from './numbers.js';

/** @import { Ask } from "./requests.js" */
/** @import { Frame, RunSoFar } from "./wire.js" */

/** A pointer within this many CSS pixels of a mark goes to the mark. */
const SNAP = 4;
/** Page Up and Page Down cross the run in this many presses, and stop at each mark on the way. */
const PAGES = 10n;

/** @param {RunSoFar} run */
const marksOf = ({ edits, settlesAt }) => [...edits, ...(settlesAt === null ? [] : [settlesAt])].map(BigInt);

/**
 * Returns the generation that a key leads to, if the time bar uses that key.
 * @param {string} key
 * @param {RunSoFar} run
 * @param {bigint} from
 */
function targetOf(key, run, from) {
  const [first, last] = [BigInt(run.first), BigInt(run.last)];
  const page = (last - first) / PAGES + 1n;
  /** @type {(stops: bigint[]) => bigint} */
  const earliest = (stops) => stops.reduce((a, b) => (a < b ? a : b));
  /** @type {(stops: bigint[]) => bigint} */
  const latest = (stops) => stops.reduce((a, b) => (a > b ? a : b));
  if (key === 'ArrowLeft' || key === 'ArrowDown') return latest([first, from - 1n]);
  if (key === 'ArrowRight' || key === 'ArrowUp') return earliest([last, from + 1n]);
  if (key === 'PageDown') return latest([first, from - page, ...marksOf(run).filter((mark) => mark < from)]);
  if (key === 'PageUp') return earliest([last, from + page, ...marksOf(run).filter((mark) => mark > from)]);
  if (key === 'Home' || key === 'End') return key === 'Home' ? first : last;
}

/** The part of the page behind one time bar. There is a small bar in the header, and a large one in a panel. */
export class TimeBar {
  #slider;
  #svg;
  #graph;
  #ask;
  /** @type {Frame | undefined} */
  #frame;
  /** @type {RunSoFar | undefined} The run as it was when the drag began, so that it cannot change under the pointer. */
  #dragged;
  /** @type {bigint | undefined} The generation last asked for, until the board is there. */
  #wanted;
  #isAsking = false;

  /**
   * @param {HTMLElement} box The element that holds the graph and the slider over it.
   * @param {Ask} ask
   */
  constructor(box, ask) {
    const slider = (this.#slider = /** @type {HTMLElement} */ (box.querySelector('[role=slider]')));
    this.#svg = /** @type {SVGElement} */ (box.querySelector('svg'));
    this.#graph = new Graph(this.#svg);
    this.#ask = ask;
    slider.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      slider.setPointerCapture(event.pointerId);
      this.#dragged = this.#frame?.run;
      this.#follow(event);
    });
    slider.addEventListener('pointermove', (event) => this.#follow(event));
    slider.addEventListener('lostpointercapture', () => (this.#dragged = undefined));
    slider.addEventListener('keydown', (event) => {
      if (event.key === 'Escape' && !slider.closest('dialog')) return focusBoard();
      const frame = event.altKey || event.ctrlKey || event.metaKey ? undefined : this.#frame;
      const target = frame && targetOf(event.key, frame.run, this.#wanted ?? BigInt(frame.status.generation));
      if (target === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      this.#goTo(target);
    });
    box.closest('dialog')?.addEventListener('show', () => this.#frame && this.#draw(this.#frame));
  }

  /** @param {Frame} frame */
  onDraw(frame) {
    this.#frame = frame;
    const { generation, running } = frame.status;
    if (!this.#isAsking && (running || BigInt(generation) === this.#wanted)) this.#wanted = undefined;
    if (!this.#slider.closest('dialog:not([open])')) this.#draw(frame);
  }

  /** Forgets the wanted generation, since any other request of the user's takes the place of the bar's. */
  onUserAction() {
    if (!this.#isAsking) this.#wanted = undefined;
  }

  /** @param {Frame} frame */
  #draw(frame) {
    const [{ first, last, edits, settlesAt }, { generation }] = [frame.run, frame.status];
    this.#graph.show(frame);
    const marks = [edits.includes(generation) && 'edited here', settlesAt === generation && 'settles here'];
    const text = [`Generation ${grouped(generation)} of ${grouped(last)}`, ...marks].filter(Boolean).join(', ');
    const values = { valuemin: first, valuemax: last, valuenow: generation, valuetext: text };
    for (const [name, value] of Object.entries(values)) this.#slider.setAttribute(`aria-${name}`, value);
    const settling = settlesAt === null ? '' : `\nIt settles at generation ${grouped(settlesAt)}.`;
    this.#slider.title = `Drag to move through the run.${settling}`;
  }

  /** @param {PointerEvent} event */
  #follow({ clientX }) {
    const run = this.#dragged;
    if (!run) return;
    const { left, width } = this.#svg.getBoundingClientRect();
    const distanceTo = (/** @type {bigint} */ mark) => Math.abs(left + width * shareOf(run, mark) - clientX);
    const [mark] = marksOf(run)
      .filter((mark) => distanceTo(mark) <= SNAP)
      .sort((a, b) => distanceTo(a) - distanceTo(b));
    const isPastEnd = clientX <= left || clientX >= left + width;
    this.#goTo(mark === undefined || isPastEnd ? generationAt(run, (clientX - left) / width) : mark);
  }

  /**
   * Asks for a generation. One request is under way at a time, and only the latest wanted generation waits for it.
   * @param {bigint} generation
   */
  async #goTo(generation) {
    if (generation === this.#wanted) return;
    this.#wanted = generation;
    if (this.#isAsking) return;
    this.#isAsking = true;
    for (let asked; asked !== this.#wanted;)
      await this.#ask({ type: 'goTo', generation: String((asked = this.#wanted)) });
    this.#isAsking = false;
  }
}
