// The graph of the population. A stretch that was jumped over is dashed, since nothing is known of it.

import { svgElement } from './dom.js';
import { abbreviated } from './numbers.js';

/** @import { Frame } from "./wire.js" */

/** In a box of 100 by 100. */
const [LEFT, RIGHT, TOP, BOTTOM] = [1, 98, 10, 97];

/** @param {Frame} frame */
function rangeOf({ graph }) {
  const populations = graph.map(([, population]) => population);
  const most = Math.max(0, ...populations);
  return { least: Math.min(most, ...populations), most, span: graph.at(-1)?.[0] ?? 0 };
}

/**
 * A few words to stand over the graph, and the whole story.
 * @param {Frame} frame
 */
export function describeGraph(frame) {
  const { least, most, span } = rangeOf(frame);
  if (span === 0) return { label: 'Graph', story: 'The population is drawn here as the game runs.' };
  const [low, high, generations] = [least, most, span].map((count) => abbreviated(BigInt(count).toString()));
  const range = low === high ? low : `${low}–${high}`;
  const cells = `${low === high ? low : `between ${low} and ${high}`} cells`;
  const when = span === 1 ? 'the last generation' : `the last ${generations} generations`;
  if (frame.isGraphComplete) return { label: `${range} cells`, story: `There were ${cells} in ${when}.` };
  const gaps = frame.graphGaps.length > 0 ? ' Nothing is known of the dashed part.' : '';
  return { label: `${range} seen`, story: `Only some of ${when} were seen, and those had ${cells}.${gaps}` };
}

export class Graph {
  #paths;
  #title = svgElement('title');

  /** @param {SVGElement} svg */
  constructor(svg) {
    const [axes, area, line, gaps, now] = ['axes', 'area', 'line', 'gaps', 'now'].map((name) =>
      svgElement('path', { class: name }),
    );
    axes.setAttribute('d', `M${LEFT} 0V${BOTTOM}H100`);
    svg.setAttribute('viewBox', '0 0 100 100');
    svg.setAttribute('preserveAspectRatio', 'none');
    svg.append(this.#title, area, axes, line, gaps, now);
    this.#paths = { area, line, gaps, now };
  }

  /** @param {Frame} frame */
  show(frame) {
    const { most, span } = rangeOf(frame);
    const points = frame.graph.map(([at, population]) => ({
      x: (LEFT + (RIGHT - LEFT) * (at / (span || 1))).toFixed(2),
      y: (BOTTOM - (BOTTOM - TOP) * (population / (most || 1))).toFixed(1),
    }));
    /** @param {{ x: string, y: string }[]} run */
    const through = (run) => `M${run.map(({ x, y }) => `${x} ${y}`).join('L')}`;
    const runs = [0, ...frame.graphGaps].map((start, index) => points.slice(start, frame.graphGaps[index]));
    const outlines = {
      line: runs.map(through),
      area: runs.map((run) => `${through(run)}V${BOTTOM}H${run[0].x}z`),
      gaps: frame.graphGaps.map((end) => through(points.slice(end - 1, end + 1))),
      now: [`${through(points.slice(-1))}h0`],
    };
    for (const [name, path] of Object.entries(this.#paths))
      path.setAttribute('d', outlines[/** @type {keyof outlines} */ (name)].join(''));
    this.#title.textContent = describeGraph(frame).story;
  }
}
