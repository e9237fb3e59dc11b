// Shows what there is to say about the board: its counts, its fate, its settings and where the pointer is.

import { byId, make, setText, showTask } from './dom.js';
import { describeGraph } from './graph.js';
import { abbreviated, grouped, percentage } from './numbers.js';

/** @import { Catalogue, Choice, Frame, Region, Status } from "./wire.js" */

const TITLE = document.title;
const LIFE = 'B3/S23';
/** @type {Record<Region, string>} */
const PERCENT_LABELS = { board: 'Percent alive', window: 'Alive in window', view: 'Alive in view' };

const COUNTS = byId('counts', HTMLDialogElement);

/** @type {(choices: Choice[], id: string) => string | undefined} */
const nameOf = (choices, id) => choices.find((choice) => choice.id === id)?.name;

/** @type {() => void} Fills the panel of exact counts from the latest frame. */
let showExactCounts = () => {};
COUNTS.addEventListener('show', () => showExactCounts());

/**
 * @param {Frame} frame
 * @param {Uint8Array} _payload
 * @param {Catalogue} catalogue
 */
export function showReadouts(frame, _payload, catalogue) {
  const { status } = frame;
  showCount('generation', status.generation);
  showCount('population', status.population);
  byId('show-counts').title = `Generation ${byId('generation').title}\nPopulation ${byId('population').title}`;
  setText(byId('percent-label'), PERCENT_LABELS[status.percentOf]);
  setText(byId('percent'), percentage(status.percentAlive));
  setText(byId('fate'), status.fate?.text ?? '');
  showTask(byId('task'), status.task);
  const setup = describeSetup(frame, catalogue);
  setText(byId('setup'), setup);
  showShareInView(status);
  showNotes(status, catalogue);
  showPosition(frame);
  showForesight(frame);
  setText(byId('graph-label'), describeGraph(frame).label);
  showExactCounts = () => fillCounts(frame, setup);
  if (COUNTS.open) showExactCounts();
}

/**
 * @param {string} id
 * @param {string} count
 */
function showCount(id, count) {
  setText(byId(id), abbreviated(count));
  byId(id).title = grouped(count);
}

/** @param {Status} status */
function showShareInView({ population, populationInView, isOutOfView }) {
  byId('out-of-view').hidden = !isOutOfView;
  byId('partly-in-view').hidden = isOutOfView || populationInView === population;
  const [seen, total] = [populationInView, population].map(abbreviated);
  setText(byId('in-view'), seen === total ? 'A few cells are out of view' : `${seen} of ${total} cells in view`);
}

/**
 * @param {Frame} frame
 * @param {string} setup
 */
function fillCounts(frame, setup) {
  const { status } = frame;
  const rows = [
    ['Generation', grouped(status.generation)],
    ['Population', grouped(status.population)],
    ['Cells in view', grouped(status.populationInView)],
    [PERCENT_LABELS[status.percentOf], percentage(status.percentAlive)],
    ['Settings', setup],
  ];
  byId('exact').replaceChildren(...rows.flatMap(([name, value]) => [make('dt', {}, name), make('dd', {}, value)]));
  setText(byId('counts-title'), status.name || 'This board');
  setText(byId('graph-story'), describeGraph(frame).description);
}

/**
 * @param {Frame} frame
 * @param {Catalogue} catalogue
 */
function describeSetup({ status, board }, { rules, edges, engines }) {
  const rule = [...new Set([nameOf(rules, status.rule), status.rule])].filter(Boolean).join(' ');
  const size = board && `${status.width}×${status.height}`;
  return [rule, size, nameOf(edges, status.edge), `${nameOf(engines, status.engine)} engine`]
    .filter(Boolean)
    .join(' · ');
}

/**
 * @param {Status} status
 * @param {Catalogue} catalogue
 */
function showNotes({ name, comments, rule }, { rules }) {
  const title = name ? `${name} – ${TITLE}` : TITLE;
  if (document.title !== title) document.title = title;
  // A famous name under another rule would mislead, and a phone has not always room for the line that gives it.
  const ruleName = nameOf(rules, rule) ?? rule;
  const otherRule = rule !== LIFE && !name?.startsWith(`${ruleName} `) && ruleName;
  setText(byId('pattern-name'), [otherRule, name].filter(Boolean).join(': '));
  byId('about').hidden = !name && comments.length === 0;
  setText(byId('about-name'), name || 'This board');
  setText(byId('about-comments'), comments.join('\n'));
}

/** @param {Frame} frame */
function showPosition({ cell, cursor, status, position: at, extent }) {
  const position = at ? `x ${abbreviated(at[0])}, y ${abbreviated(at[1])}` : '';
  setText(byId('position'), position);
  setText(byId('extent'), extent?.map(abbreviated).join('×') ?? '');
  setText(byId('cursor-report'), cell && cursor && !status.running ? `${position}. ${cell.reason}` : '');
}

/** @param {Frame} frame */
function showForesight({ foresight }) {
  const line = byId('foresight');
  line.hidden = !foresight;
  line.className = foresight?.tone ?? '';
  // A screen reader waits for the answer.
  line.ariaBusy = String(foresight?.tone === 'waiting');
  setText(line, foresight?.text ?? '');
}
