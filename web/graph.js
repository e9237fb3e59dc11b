// Draws the graph of the population over a run, with its marks. A stretch that was jumped over is unknown, and dashed.

import { svgElement } from './dom.js';
import { abbreviated } from './numbers.js';

/** @import { Frame, RunSoFar } from "./wire.js" */

/** The y of the highest population and of none, in a box of 100 by 100. */
const [TOP, BOTTOM] = [10, 97];
const PRECISION = 10n ** 6n;

/**
 * Returns how far along the run a generation is, from 0 to 1.
 * @param {RunSoFar} run
 * @param {bigint | string} generation
 */
export function shareOf({ first, last }, generation) {
  const length = BigInt(last) - BigInt(first);
  return Math.max(0, Number(((BigInt(generation) - BigInt(first)) * PRECISION) / (length || 1n)) / Number(PRECISION));
}

/** @type {(run: RunSoFar, share: number) => bigint} Returns the generation at this share of the way along the run. */
export function generationAt({ first, last }, share) {
  const parts = BigInt(Math.round(Math.min(Math.max(share, 0), 1) * Number(PRECISION)));
  return BigInt(first) + ((BigInt(last) - BigInt(first)) * parts + PRECISION / 2n) / PRECISION;
}

/** @param {Frame} frame */
function rangeOf({ graph, run }) {
  const populations = graph.map(([, population]) => population);
  const most = Math.max(0, ...populations);
  return { least: Math.min(most, ...populations), most, span: Number(BigInt(run.last) - BigInt(run.first)) };
}

/**
 * Returns a short label to stand over the graph, and a description in whole sentences.
 * @param {Frame} frame
 */
export function describeGraph(frame) {
  const { least, most, span } = rangeOf(frame);
  if (span === 0) return { label: '', description: 'The population is drawn here as the game runs.' };
  const [low, high, generations] = [least, most, span].map((count) =>
    abbreviated(BigInt(Math.min(count, Number.MAX_VALUE)).toString()),
  );
  const range = low === high ? low : `${low}–${high}`;
  const cells = `${low === high ? low : `between ${low} and ${high}`} cells`;
  const when = `the run's ${span === 1 ? 'one generation' : `${generations} generations`}`;
  if (frame.isGraphComplete) return { label: `${range} cells`, description: `There were ${cells} in ${when}.` };
  const gaps = frame.graphGaps.length > 0 ? ' Nothing is known of the dashed part.' : '';
  return { label: `${range} seen`, description: `Only some of ${when} were seen, and those had ${cells}.${gaps}` };
}

/** The population graph in one SVG element. */
export class Graph {
  #paths;
  #title = svgElement('title');

  /** @param {SVGElement} svg */
  constructor(svg) {
    const names = /** @type {const} */ (['area', 'axes', 'line', 'gaps', 'ahead', 'settles', 'edits', 'cursor', 'now']);
    this.#paths = names.map((name) => ({ name, path: svgElement('path', { class: name }) }));
    svg.setAttribute('viewBox', '0 0 100 100');
    svg.setAttribute('preserveAspectRatio', 'none');
    svg.append(this.#title, ...this.#paths.map(({ path }) => path));
  }

  /** @param {Frame} frame */
  show(frame) {
    const [{ most, span }, { run, status }] = [rangeOf(frame), frame];
    const points = frame.graph.map(([at, population]) => ({
      x: Math.min(100 * (at / (span || 1)) || 0, 100).toFixed(2),
      y: (BOTTOM - (BOTTOM - TOP) * (population / (most || 1))).toFixed(1),
    }));
    /** @param {{ x: string, y: string }[]} stretch */
    const through = (stretch) => `M${stretch.map(({ x, y }) => `${x} ${y}`).join('L')}`;
    /** @param {string} generation */
    const xOf = (generation) => (100 * shareOf(run, generation)).toFixed(2);
    const stretches = [0, ...frame.graphGaps].map((start, index) => points.slice(start, frame.graphGaps[index]));
    const now = xOf(status.generation);
    const outlines = {
      axes: [`M0 0V${BOTTOM}H100`],
      line: stretches.map(through),
      area: stretches.map((stretch) => `${through(stretch)}V${BOTTOM}H${stretch[0].x}z`),
      gaps: frame.graphGaps.map((end) => through(points.slice(end - 1, end + 1))),
      ahead: span > 0 ? [`M${now} 0H100V${BOTTOM}H${now}z`] : [],
      edits: run.edits.map((edit) => `M${xOf(edit)} ${BOTTOM}V${BOTTOM - 35}`),
      settles: run.settlesAt === null ? [] : [`M${xOf(run.settlesAt)} 0V${BOTTOM}`],
      cursor: [`M${now} ${TOP}V${BOTTOM}`],
      now: [`M${now} ${BOTTOM}h0`],
    };
    for (const { name, path } of this.#paths) path.setAttribute('d', outlines[name].join(''));
    this.#title.textContent = describeGraph(frame).description;
  }
}
