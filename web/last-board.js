// Finding the board that a tab should come back to.
//
// The database answers too late for a page that is closing. So that page also leaves its board in the tab's session
// storage, where the next page of the same tab looks first.

import * as storage from './storage.js';

/** @import { Drawing, TabBoard } from "./storage.js" */
/** @import { Stroke } from "./unsaved-strokes.js" */

/**
 * @typedef {object} Handover What a page leaves for the next one in its tab.
 * @property {string} id That of the record which it wrote to.
 * @property {TabBoard} [board] Missing if it was too large.
 * @property {boolean} [hasUnstoredDrawing]
 * @property {Stroke[]} [strokes] Those made since the board was saved.
 */

/** Per tab: the id of its board, that of its record of version 1, and its handover. */
const [OWN, FORMER, HANDOVER] = ['gol.tab', 'gol.drawing', 'gol.handover'];

/** @type {(drawing: Drawing | undefined) => TabBoard | undefined} */
const boardOf = (drawing) =>
  drawing && {
    version: drawing.version === storage.DRAWING_VERSION ? storage.TAB_VERSION : Infinity,
    id: '',
    savedAt: drawing.editedAt,
    launch: drawing.launch ?? null,
    session: drawing.session,
    drawing: { id: drawing.id, editedAt: drawing.editedAt },
  };

/** @param {string} id That of the record which this tab writes to. */
export const noteOwnRecord = (id) => storage.writeItem('sessionStorage', OWN, id);

/** @param {Handover} handover */
export function handOver(handover) {
  // The second write fails if the board is too large, which leaves the first.
  for (const left of [{ id: handover.id }, handover])
    storage.writeItem('sessionStorage', HANDOVER, JSON.stringify(left));
}

/**
 * Removes the handover, so that a duplicate of an open tab never finds one.
 * @returns {Handover | null}
 */
export function takeHandover() {
  const text = storage.readItem('sessionStorage', HANDOVER);
  if (text) storage.writeItem('sessionStorage', HANDOVER, '');
  return JSON.parse(text || 'null');
}

/**
 * The board with this id, or else this tab's own, or else the most recent one.
 * @param {string} id
 */
export async function findBoard(id) {
  const [own, former] = [OWN, FORMER].map((key) => storage.readItem('sessionStorage', key) ?? '');
  return (
    (await storage.readTabBoard(id || own)) ??
    boardOf(await storage.readDrawing(former)) ??
    (await storage.readLatestTabBoard()) ??
    boardOf(await storage.readDrawing((await storage.listDrawings())[0]?.id ?? ''))
  );
}
