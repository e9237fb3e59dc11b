// The race between the engines, as a bar chart in Settings.

import { byId, make, onSubmit, setText } from './dom.js';
import { abbreviated, capitalised, perSecond, rounded } from './numbers.js';

/** @import { Send } from "./transport.js" */
/** @import { Comparison, ComparisonRow, Status } from "./wire.js" */

/** @param {Send} send */
export function offerComparison(send) {
  onSubmit('compare-form', () => send({ type: 'compare', generations: byId('race-length', HTMLInputElement).value }));
}

/**
 * The open panel hides the page's own progress bar and Stop button, so it has its own.
 * @param {Status} status
 */
export function showRaceProgress({ task }) {
  byId('race-task').hidden = !task;
  if (!task) return;
  setText(byId('race-label'), task.label);
  byId('race-progress', HTMLProgressElement).value = task.progress;
}

/** @param {Comparison} comparison */
export function showComparison(comparison) {
  const fastest = Math.max(...comparison.rows.map(({ rate }) => rate));
  byId('race').replaceChildren(...comparison.rows.map((row) => rowOf(row, fastest)));
  setText(byId('race-verdict'), verdictOn(comparison));
  byId('race-verdict').classList.toggle('error', !comparison.agree);
  byId('race-verdict').scrollIntoView({ block: 'start' });
}

/** @param {Comparison} comparison */
function verdictOn({ generations, rows, agree }) {
  if (!agree) return 'The engines gave different cells. That is a fault in gol.';
  const checked = rows.filter(({ agrees }) => agrees).length;
  const agreement = checked > 1 ? ` All ${checked} that could be checked gave the same cells.` : '';
  return `Generations a second, over a race of ${abbreviated(generations)}.${agreement}`;
}

/**
 * @param {ComparisonRow} row
 * @param {number} fastest
 */
function rowOf(row, fastest) {
  const ran = row.rate > 0;
  const bar = make('div', { className: 'bar', hidden: !ran });
  bar.style.width = `max(3px, ${(100 * row.rate) / fastest}%)`;
  return make(
    'li',
    {},
    make('strong', {}, row.title),
    make('span', {}, ran ? perSecond(row.rate) : ''),
    bar,
    make('p', { className: row.agrees === false ? 'error' : '' }, outcomeOf(row, fastest)),
    make('p', { className: 'hint' }, row.summary),
  );
}

/**
 * @param {ComparisonRow} row
 * @param {number} fastest
 */
function outcomeOf({ generations, finished, rate, bytes, refusal, agrees }, fastest) {
  if (refusal) return `${capitalised(refusal)}.`;
  if (!(rate > 0)) return finished ? 'Nothing to do.' : 'Out of time before the first generation.';
  const ratio = fastest / rate;
  return [
    ratio < 1.05 ? 'Fastest' : `${rounded(ratio)} times slower`,
    bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${Math.round(bytes / 2 ** 20)} MB`,
    !finished && `out of time at ${abbreviated(generations)}`,
    agrees === false && 'different cells',
  ]
    .filter(Boolean)
    .join(' · ');
}
