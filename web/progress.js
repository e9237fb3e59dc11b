// Records which of the built-in challenges have been solved in this browser.

import { readItem, writeItem } from './storage.js';

/**
 * Followed by a challenge's id, this is a key in local storage. With an item for each challenge, two tabs never write
 * over each other's progress.
 */
const SOLVED_KEY = 'gol.solved.';
/** The challenges solved in this visit, for a browser that stores nothing. */
const solvedNow = new Set();

/** @param {string} id */
export const isSolved = (id) => solvedNow.has(id) || readItem('localStorage', SOLVED_KEY + id) !== null;

/** @param {string} id */
export function markSolved(id) {
  solvedNow.add(id);
  writeItem('localStorage', SOLVED_KEY + id, '1');
}
