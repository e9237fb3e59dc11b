// The browser's stores. Any of them may be switched off or full, and the game must still play.

/**
 * @typedef {object} Drawing A stored board. Change its shape only under a new version.
 * @property {number} version
 * @property {string} id
 * @property {number} savedAt In milliseconds since 1970.
 * @property {string | null} launch The catalogue's `launch` when its page loaded.
 * @property {string} [title] For the list of earlier boards.
 * @property {string} session The payload of a `saved` reply.
 */

const STORE = 'drawings';
const BY_AGE = 'savedAt';
/** Beyond these, the oldest drawings that no open tab holds are dropped. */
const MOST_DRAWINGS = 20;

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

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  if (!database) {
    const request = indexedDB.open('gol', 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(STORE, { keyPath: 'id' }).createIndex(BY_AGE, BY_AGE);
    database = answerTo(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/** @type {(id: string) => Promise<Drawing | undefined>} */
export const readDrawing = async (id) => answerTo((await openStore('readonly')).get(id));

/** @returns {Promise<Drawing | undefined>} */
export async function readLatestDrawing() {
  const store = await openStore('readonly');
  return (await answerTo(store.index(BY_AGE).openCursor(null, 'prev')))?.value;
}

/**
 * The latest first. They are read one at a time and without their cells, which may be many.
 * @returns {Promise<Omit<Drawing, "session">[]>}
 */
export async function listDrawings() {
  const request = (await openStore('readonly')).index(BY_AGE).openCursor(null, 'prev');
  const drawings = [];
  for (let cursor; (cursor = await answerTo(request)); cursor.continue())
    drawings.push({ ...cursor.value, session: undefined });
  return drawings;
}

/** @param {Drawing} drawing */
export async function writeDrawing(drawing) {
  const store = await openStore('readwrite');
  store.put(drawing);
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}

export async function dropOldDrawings() {
  const held = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
  const store = await openStore('readwrite');
  const ids = await answerTo(store.index(BY_AGE).getAllKeys());
  for (const id of ids.slice(0, -MOST_DRAWINGS)) if (!held.includes(String(id))) store.delete(id);
}

/**
 * Takes an id for as long as this page lives, unless another has it: a duplicated tab starts with its original's.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
export const claim = (id) =>
  new Promise((resolve) => {
    if (!navigator.locks) return resolve(false);
    const holdForEver = (/** @type {Lock | null} */ lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => undefined);
    };
    navigator.locks.request(id, { ifAvailable: true }, holdForEver).catch(() => resolve(false));
  });
