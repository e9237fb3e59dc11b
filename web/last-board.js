// Finds the board that a tab should come back to.
//
// The database answers too late for a page that is closing. So that page also leaves its board in the tab's session
// storage, where the next page of the same tab looks first.

import * as storage from './storage.js';

/** @import { Drawing, TabBoard } from "./storage.js" */
/** @import { Stroke } from "./unsaved-strokes.js" */

/**
 * @typedef {object} Handover What a page leaves for the next one in its tab.
 * @property {string} id The id of the record that the page wrote to.
 * @property {TabBoard} [board] The page's board, unless that was too large for session storage.
 * @property {boolean} [hasUnstoredDrawing] Whether the board's drawing had yet to reach My boards.
 * @property {Stroke[]} [strokes] The strokes made since the board was saved.
 */

/** The keys in session storage of the id of this tab's record, and of its handover. */
const [OWN_ID_KEY, HANDOVER_KEY] = ['gol.tab', 'gol.handover'];

/**
 * Makes a tab's board from a drawing. A drawing from a newer gol gives a board that counts as newer too.
 * @type {(drawing: Drawing | undefined) => TabBoard | undefined}
 */
const boardOf = (drawing) =>
  drawing && {
    version: drawing.version === storage.DRAWING_VERSION ? storage.TAB_VERSION : Infinity,
    id: '',
    savedAt: drawing.editedAt,
    launch: drawing.launch ?? null,
    session: drawing.session,
    drawing: { id: drawing.id, editedAt: drawing.editedAt },
  };

/**
 * Remembers the id of the record that this tab writes to.
 * @param {string} id
 */
export const noteOwnRecord = (id) => storage.writeItem('sessionStorage', OWN_ID_KEY, id);

/** @param {Handover} handover */
export function handOver(handover) {
  // The second write fails if the board is too large, which leaves the first.
  for (const left of [{ id: handover.id }, handover])
    storage.writeItem('sessionStorage', HANDOVER_KEY, JSON.stringify(left));
}

/**
 * Returns the handover and removes it, so that a duplicate of an open tab never finds one.
 * @returns {Handover | null}
 */
export function takeHandover() {
  const text = storage.readItem('sessionStorage', HANDOVER_KEY);
  if (text) storage.writeItem('sessionStorage', HANDOVER_KEY, '');
  return JSON.parse(text || 'null');
}

/**
 * Returns the board with this id, or else this tab's own board, or else the most recent board.
 * @param {string} id
 */
export async function findBoard(id) {
  const own = storage.readItem('sessionStorage', OWN_ID_KEY) ?? '';
  return (
    (await storage.readTabBoard(id || own)) ??
    boardOf(await storage.readVersion1TabDrawing()) ??
    (await storage.readLatestTabBoard()) ??
    boardOf(await storage.readDrawing((await storage.listDrawings())[0]?.id ?? ''))
  );
}
