// Fills in the lists in Help that say what each gesture and each button does.

import { byId, make } from './dom.js';
import { icon } from './icons.js';

/** @typedef {[icon: string, name: string, meaning: string]} Entry */

/** @type {Entry[]} */
const GESTURES = [
  ['tap', 'Tap', 'Brings a cell to life, or kills it. In the teaching view, asks about it.'],
  ['draw', 'Drag', 'Draws, or erases if it starts on a live cell.'],
  ['pan', 'Drag with two fingers', 'Moves the view.'],
  ['pinch', 'Pinch', 'Zooms in and out.'],
  ['paste', 'Drag, then lift', 'Places a stamp or a paste.'],
  ['graph', 'Drag along the graph', 'Moves through the run.'],
  ['more', 'Tap the counts', 'Shows all their digits, and the graph at full size.'],
];

/** @type {Entry[]} */
const BUTTONS = [
  ['start', 'Start', 'Runs the game, until Stop.'],
  ['step', 'Step', 'Goes one generation on.'],
  ['back', 'Back', 'Goes one generation back. At the start, offers to find a parent.'],
  ['reset', 'Reset', 'Returns to your last edit, and from there to the start.'],
  ['goTo', 'Go to generation', 'Jumps forwards or backwards, however far.'],
  ['identify', 'Identify', 'Says what the board, or the selection, does.'],
  ['outline', 'Outline', 'Beside that answer, boxes and names each object.'],
  ['dice', 'Randomize', 'Starts afresh with random cells.'],
  ['clear', 'Clear', 'Starts afresh with none.'],
  ['draw', 'Draw', 'Makes the pointer or a finger draw.'],
  ['erase', 'Erase', 'Makes it erase.'],
  ['select', 'Select', 'Makes it mark cells to copy, move or turn.'],
  ['pan', 'Pan', 'Makes it move the view, and change nothing.'],
  ['target', 'Find a spot', 'Moves a held piece to where it takes part and survives.'],
  ['undo', 'Undo', 'Takes back the last change.'],
  ['fit', 'Fit', 'Zooms to show every live cell.'],
  ['follow', 'Keep fitting', 'Goes on doing so as the game runs.'],
  ['teach', 'Teaching view', 'Marks what each cell does next, and says why.'],
  ['flask', 'Discover', 'Under Patterns, hides a message, fills a selection to order, or searches soups.'],
  ['menu', 'Menu', 'On a small screen, holds the buttons that there is no room for.'],
];

/** @param {Entry} entry */
const rowOf = ([picture, name, meaning]) =>
  make('div', {}, make('dt', {}, icon(picture), name), make('dd', {}, meaning));

export function prepareHelp() {
  byId('gestures').append(...GESTURES.map(rowOf));
  byId('buttons').append(...BUTTONS.map(rowOf));
}
