// Reads and writes the browser's stores. Any of them may be switched off or full, and the game must still play.
// Change the shape of a record only under a new version.

import { BY_AGE, ObjectStore, resultOf } from './database.js';
import { lockedNames } from './locks.js';

/** @import { Sketch, StartPreview } from "./wire.js" */

/**
 * @typedef {object} Drawing One of My boards. It has no `savedAt`, by which the first release drops old records.
 * @property {number} version
 * @property {string} id
 * @property {string} name
 * @property {number} editedAt In milliseconds since 1970.
 * @property {string} [population] An old record lacks this and its thumbnail until `completeOldDrawings` runs.
 * @property {Sketch} [thumbnail]
 * @property {StartPreview | null} [start]
 * @property {string} session The payload of a `drawing` reply.
 * @property {string | null} [launch] The catalogue's `launch`, which only a record from version 1 has.
 *
 * @typedef {object} DrawingRef A reference to the drawing that a board comes from, as of one edit.
 * @property {string} id
 * @property {number} editedAt The time of that edit, or 0 until the drawing's record has been written.
 * @property {number} [nextEditedAt] The `editedAt` of a write under way, which may land after the page has gone.
 *
 * @typedef {object} TabBoard What a tab last showed, whether or not it was anybody's work.
 * @property {number} version
 * @property {string} id
 * @property {number} savedAt
 * @property {string | null} launch The catalogue's `launch` when the tab's page loaded.
 * @property {string} session The payload of a `saved` reply.
 * @property {DrawingRef | null} drawing
 */

export const DRAWING_VERSION = 3;
export const TAB_VERSION = 1;
/** Beyond this many boards, the oldest ones of tabs that have closed are dropped. */
const MOST_TAB_BOARDS = 8;

export const DRAWINGS = new ObjectStore('gol', 'drawings');
const TABS = new ObjectStore('gol-tabs', 'boards');

/** @type {(area: "localStorage" | "sessionStorage", key: string) => string | null} */
export function readItem(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** @type {(area: "localStorage" | "sessionStorage", key: string, value: string) => void} */
export function writeItem(area, key, value) {
  try {
    window[area].setItem(key, value);
  } catch {
    // The value still holds for this visit.
  }
}

export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].join('-');

/** @type {(store: IDBObjectStore, id: string) => Promise<Drawing | undefined>} */
export async function drawingIn(store, id) {
  const record = await resultOf(store.get(id));
  return record && migrateDrawing(record);
}

/**
 * Lists the drawings, the latest first. They are read one at a time and without their cells, which may be many.
 * @param {IDBObjectStore} store
 * @returns {Promise<Omit<Drawing, "session">[]>}
 */
async function drawingsIn(store) {
  const request = store.openCursor();
  const drawings = [];
  for (let cursor; (cursor = await resultOf(request)); cursor.continue())
    drawings.push({ ...migrateDrawing(cursor.value), session: undefined });
  return drawings.sort((a, b) => b.editedAt - a.editedAt);
}

/**
 * Adds drawings, and returns them as stored. An id that is taken is replaced, and a name that is taken gets a number.
 * @param {IDBObjectStore} store
 * @param {Drawing[]} drawings
 * @returns {Promise<Drawing[]>}
 */
export async function addDrawingsTo(store, drawings) {
  const stored = await drawingsIn(store);
  const [ids, names] = [new Set(stored.map(({ id }) => id)), new Set(stored.map(({ name }) => name))];
  return drawings.map((drawing) => {
    const added = { ...drawing, id: ids.has(drawing.id) ? newId() : drawing.id };
    for (let number = 2; names.has(added.name); number++) added.name = `${drawing.name} ${number}`;
    ids.add(added.id);
    names.add(added.name);
    store.add(added);
    return added;
  });
}

/** @param {string} id */
export const readDrawing = (id) => DRAWINGS.transact('readonly', (store) => drawingIn(store, id));

export const listDrawings = () => DRAWINGS.transact('readonly', drawingsIn);

/** @param {Drawing} drawing */
export const writeDrawing = (drawing) => DRAWINGS.transact('readwrite', (store) => void store.put(drawing));

/** @type {(id: string, change: Partial<Drawing>) => Promise<void>} */
export const amendDrawing = (id, change) =>
  DRAWINGS.transact('readwrite', async (store) => {
    const drawing = await drawingIn(store, id);
    if (drawing) store.put({ ...drawing, ...change });
  });

/** @type {(id: string) => Promise<Drawing | undefined>} Deletes a drawing, and returns it. */
export const deleteDrawing = (id) =>
  DRAWINGS.transact('readwrite', (store) => drawingIn(store, id).finally(() => store.delete(id)));

/** @type {(id: string) => Promise<TabBoard | undefined>} */
export const readTabBoard = (id) => TABS.transact('readonly', (store) => resultOf(store.get(id)));

/** @type {() => Promise<TabBoard | undefined>} */
export const readLatestTabBoard = () =>
  TABS.transact('readonly', async (store) => (await resultOf(store.index(BY_AGE).openCursor(null, 'prev')))?.value);

/** @param {TabBoard} board */
export const writeTabBoard = (board) => TABS.transact('readwrite', (store) => void store.put(board));

export async function dropOldTabBoards() {
  const held = await lockedNames();
  await TABS.transact('readwrite', async (store) => {
    const ids = await resultOf(store.index(BY_AGE).getAllKeys());
    for (const id of ids.slice(0, -MOST_TAB_BOARDS)) if (!held.includes(String(id))) store.delete(id);
  });
}

/**
 * Says why a write failed, in words for the user.
 * @param {unknown} error
 */
export const describeFailure = (error) =>
  error instanceof DOMException && error.name === 'QuotaExceededError'
    ? "the browser's storage is full. Delete some of My boards, or download this board to keep it"
    : 'this browser will not store the board: download it to keep it';

// What follows migrates the records of older releases, so that the rest of the page knows only the current form.

/**
 * @typedef {object} DrawingV1 A record of version 1, which stored every board alike.
 * @property {1} version
 * @property {string} id
 * @property {number} savedAt
 * @property {string | null} launch
 * @property {string} [title] The name and the counts, such as "Glider: 5 cells at generation 4".
 * @property {string} session
 */

/**
 * Converts a stored drawing to the current version. A record from a newer gol is returned as it is.
 * @type {(record: Drawing | DrawingV1) => Drawing}
 */
function migrateDrawing(record) {
  if (record.version === 2) {
    // The thumbnails of version 2 have no colours, so they are dropped for the player to make afresh.
    const { id, name, editedAt, launch, session } = /** @type {Drawing} */ (record);
    return { version: DRAWING_VERSION, id, name, editedAt, launch, session };
  }
  if (!('savedAt' in record) || record.version !== 1) return /** @type {Drawing} */ (record);
  const { id, savedAt, launch, title, session } = record;
  const name = title?.replace(/: [^:]*$/, '') || 'Drawing';
  return { version: DRAWING_VERSION, id, name, editedAt: savedAt, launch, session };
}

/** Reads the drawing that this tab showed under version 1, when a tab had no record of its own. */
export const readVersion1TabDrawing = () => readDrawing(readItem('sessionStorage', 'gol.drawing') ?? '');

/** The ids of the old records that `completeOldDrawings` has tried in this visit. */
const triedIds = new Set();

/**
 * Gives each drawing from an older version its count and thumbnails. A drawing that cannot be read is left as it is.
 * @param {(drawing: Drawing) => Promise<{ drawing: Drawing }>} describe Has the player work those fields out.
 */
export async function completeOldDrawings(describe) {
  for (const { id, version, thumbnail } of await listDrawings()) {
    if (thumbnail || version !== DRAWING_VERSION || triedIds.has(id)) continue;
    triedIds.add(id);
    const stored = await readDrawing(id);
    const { drawing } = (stored && (await describe(stored).catch(() => undefined))) ?? {};
    if (drawing)
      await amendDrawing(id, { population: drawing.population, thumbnail: drawing.thumbnail, start: drawing.start });
  }
}
