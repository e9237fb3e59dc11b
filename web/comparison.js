// Runs the panel in which the engines race, and draws its bar chart.

import { openDialog, showDialog } from './dialogs.js';
import { byId, make, onSubmit, setText, showTask } from './dom.js';
import { abbreviated, capitalised, grouped, memorySize, perSecond, rounded } from './numbers.js';

/** @import { Send } from "./requests.js" */
/** @import { ComparisonTable, ComparisonRow, Frame, Reply, Status } from "./wire.js" */

const LIST = new Intl.ListFormat('en-GB');
/** Writes a number as a teacher would read it out, such as "3 million". */
const SPOKEN = new Intl.NumberFormat('en', { notation: 'compact', compactDisplay: 'long' });

/** The part of the page behind the panel "Compare engines". */
export class ComparisonPanel {
  /** @type {ComparisonTable | undefined} */
  #result;

  /** @param {Send} send */
  constructor(send) {
    onSubmit('compare-form', () => send({ type: 'compare', generations: byId('race-length', HTMLInputElement).value }));
  }

  /**
   * Names the board and shows the race's progress. The open panel hides the page's own progress bar and Stop button.
   * @param {Frame} frame
   */
  onDraw({ status: { task, name, generation } }) {
    if (!this.#result) {
      const board = name ?? 'the board on the screen';
      setText(byId('race-board'), `To be raced: ${board}, from generation ${abbreviated(generation)}.`);
    }
    showTask(byId('race-task'), task);
  }

  /** @param {Reply} result */
  onReply(result) {
    if (result.type !== 'comparison') return;
    if (!openDialog()) showDialog('compare');
    this.#result = result;
    const runners = result.rows.filter(({ hasRun }) => hasRun);
    const absent = result.rows.filter(({ hasRun }) => !hasRun).map(({ title }) => title);
    const fastest = Math.max(...runners.map(({ rate }) => rate));
    const aboutAuto = make('p', { className: 'hint' }, result.aboutAuto);
    const rows = runners.map((row) => rowOf(row, fastest, row.engine === 'auto' ? aboutAuto : undefined));
    byId('race').replaceChildren(...rows);
    setText(byId('race-board'), `Raced: ${result.board}.`);
    setText(byId('race-absent'), absent.length > 0 ? `${LIST.format(absent)} cannot run this board.` : '');
    setText(byId('race-verdict'), verdictOn(result));
    byId('race-verdict').classList.toggle('error', !result.agree);
    byId('race-board').scrollIntoView({ block: 'start' });
  }

  /** @param {Status} status */
  onStatus({ answers }) {
    if (!this.#result || answers.includes(this.#result.answer)) return;
    this.#result = undefined;
    for (const id of ['race', 'race-absent', 'race-verdict']) byId(id).replaceChildren();
  }
}

/** @param {ComparisonTable} result */
function verdictOn({ generations, rows, agree }) {
  if (!agree) return 'The engines gave different cells. That is a fault in gol.';
  const checked = rows.filter(({ agrees }) => agrees).length;
  const agreement = checked > 1 ? ` All ${checked} that could be checked gave the same cells.` : '';
  return `Generations a second, over a race of ${generations.length > 15 ? abbreviated(generations) : grouped(generations)}.${agreement}`;
}

/**
 * @param {ComparisonRow} row
 * @param {number} fastest
 * @param {Node} [about] Shown in place of the engine's summary.
 */
function rowOf(row, fastest, about) {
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
    about ?? make('p', { className: 'hint' }, row.summary),
  );
}

/**
 * @param {ComparisonRow} row
 * @param {number} fastest
 */
function outcomeOf({ generations, finished, rate, bytes, refusal, agrees }, fastest) {
  if (refusal) return `Stopped at ${abbreviated(generations)}. ${capitalised(refusal)}.`;
  if (!(rate > 0)) return finished ? 'Nothing to do.' : 'Out of time before the first generation.';
  const ratio = fastest / rate;
  return [
    ratio < 1.05 ? 'Fastest' : `${ratio < 1e15 ? SPOKEN.format(ratio) : rounded(ratio)} times slower`,
    memorySize(bytes),
    !finished && `out of time at ${abbreviated(generations)}`,
    agrees === false && 'different cells',
  ]
    .filter(Boolean)
    .join(' · ');
}
