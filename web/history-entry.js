// What the page keeps with each entry of the browser's history. It lasts through a reload.

import { newId } from './storage.js';

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} [challenge] The id of the one under way.
 */

/** @param {Partial<Entry>} change */
export const amendEntry = (change) => history.replaceState({ ...history.state, ...change }, '');

/** @returns {Entry} */
export function currentEntry() {
  if (!history.state?.id) amendEntry({ id: newId() });
  return history.state;
}
