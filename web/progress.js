// Which of the built-in challenges have been solved in this browser.

import { readItem, writeItem } from './storage.js';

/** Before a challenge's id. An item for each means that two tabs never write over each other's progress. */
const SOLVED = 'gol.solved.';
/** Those solved in this visit, for a browser that stores nothing. */
const solvedNow = new Set();

/** @param {string} id */
export const isSolved = (id) => solvedNow.has(id) || readItem('localStorage', SOLVED + id) !== null;

/** @param {string} id */
export function markSolved(id) {
  solvedNow.add(id);
  writeItem('localStorage', SOLVED + id, '1');
}
