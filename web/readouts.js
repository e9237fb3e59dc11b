// What the page says about the board: counts, the graph, its fate, and the cell under the pointer.

import { SHADE, colourOf } from './board.js';
import { byId, hasOnlyTouch, setText } from './dom.js';
import { abbreviated, grouped, percentage, rounded } from './numbers.js';

/** @import { Catalogue, Choice, Frame, Status } from "./wire.js" */

const TITLE = document.title;
/** In CSS pixels. */
const SMALLEST_PROBED_CELL = 3;
const SMALLEST_NUMBERED_CELL = 10;

/**
 * @param {Frame} frame
 * @param {Uint8Array} payload
 * @param {Catalogue} catalogue
 */
export function showReadouts(frame, payload, catalogue) {
  const { status } = frame;
  showCount('generation', status.generation);
  showCount('population', status.population);
  const isSpeck = status.percentAlive === 0 && status.population !== '0' && status.edge !== 'infinite';
  setText(byId('percent'), isSpeck ? '<0.0001%' : percentage(status.percentAlive));
  setText(byId('fate'), status.fate?.text ?? '');
  byId('out-of-view').hidden = !status.isOutOfView;
  byId('task').hidden = !status.task;
  if (status.task) {
    setText(byId('task-label'), status.task.label);
    byId('task-progress', HTMLProgressElement).value = status.task.progress;
  }
  setText(byId('setup'), describeSetup(frame, catalogue));
  showNotes(status);
  showGraph(frame.graph);
  showCell(frame);
  byId('teaching').hidden = !status.teaching || frame.held !== null;
  if (status.teaching) {
    for (const name of /** @type {const} */ (['alive', 'born', 'dying']))
      byId(`swatch-${name}`).style.background = colourOf(payload, SHADE[name]);
  }
}

/**
 * @param {string} id
 * @param {string} count
 */
function showCount(id, count) {
  setText(byId(id), abbreviated(count));
  byId(id).title = grouped(count);
}

/**
 * @param {Frame} frame
 * @param {Catalogue} catalogue
 */
function describeSetup({ status, board }, { rules, edges, engines }) {
  /** @type {(choices: Choice[], id: string) => string | undefined} */
  const nameOf = (choices, id) => choices.find((choice) => choice.id === id)?.name;
  const rule = [nameOf(rules, status.rule), status.rule].filter(Boolean).join(' ');
  const size = board && `${status.width}×${status.height}`;
  return [rule, size, nameOf(edges, status.edge), `${nameOf(engines, status.engine)} engine`]
    .filter(Boolean)
    .join(' · ');
}

/** @param {Status} status */
function showNotes({ name, comments }) {
  const title = name ? `${name} – ${TITLE}` : TITLE;
  if (document.title !== title) document.title = title;
  setText(byId('pattern-name'), name ?? '');
  byId('about').hidden = !name && comments.length === 0;
  setText(byId('about-name'), name || 'This board');
  setText(byId('about-comments'), comments.join('\n'));
}

/** @param {[number, number][]} samples */
function showGraph(samples) {
  const populations = samples.map(([, population]) => population);
  const [least, most] = [Math.min(...populations), Math.max(0, ...populations)];
  const span = samples.at(-1)?.[0] ?? 0;
  /** @param {number} population */
  const height = (population) => (96 - 84 * (population / (most || 1))).toFixed(1);
  const points =
    span > 0
      ? samples.map(([at, population]) => `${((at / span) * 100).toFixed(2)} ${height(population)}`)
      : [0, 100].map((x) => `${x} 96`);
  const line = `M${points.join('L')}`;
  byId('graph-line', SVGElement).setAttribute('d', line);
  byId('graph-area', SVGElement).setAttribute('d', `${line}V100H0z`);
  const range = `Between ${rounded(Math.min(least, most))} and ${rounded(most)} cells in the last ${rounded(span)} generations`;
  setText(byId('graph-range', SVGElement), span > 0 ? range : 'The population is drawn here as the game runs');
}

/** @param {Frame} frame */
function showCell({ cell, cursor, stamp, status, position: at, extent }) {
  const position = at ? `x ${abbreviated(at[0])}, y ${abbreviated(at[1])}` : '';
  setText(byId('position'), position);
  setText(byId('extent'), extent?.map(abbreviated).join('×') ?? '');
  const how = !hasOnlyTouch() ? 'Point at' : status.tool === 'pan' ? 'Tap' : 'Choose Pan, then tap';
  setText(byId('reason'), cell?.reason ?? `${how} a cell to see what happens to it next.`);
  setText(byId('cursor-report'), cell && cursor && !status.running ? `${position}. ${cell.reason}` : '');
  const probe = byId('probe');
  const side = (cell?.area.width ?? 0) / devicePixelRatio;
  probe.hidden = side < SMALLEST_PROBED_CELL || stamp !== null;
  if (!cell) return;
  const [left, top] = [cell.area.x, cell.area.y].map((pixels) => `${pixels / devicePixelRatio}px`);
  Object.assign(probe.style, { left, top, width: `${side}px`, height: `${side}px`, fontSize: `${0.75 * side}px` });
  probe.classList.toggle('teaches', status.teaching);
  probe.classList.toggle('alive', cell.alive);
  setText(probe, status.teaching && side >= SMALLEST_NUMBERED_CELL ? String(cell.neighbours) : '');
}
