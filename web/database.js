// Wraps one object store of IndexedDB, and opens it again whenever the browser closes it.

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} Turns a request to IndexedDB into a promise of its result. */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** The name of a field, and of the index that sorts the records which have that field. */
export const BY_AGE = 'savedAt';

/** The wait before a second attempt, which is long enough for the browser to finish clearing the site's data. */
const RETRY_MS = 200;

/**
 * An object store in a database of its own. It fires `cleared` when the browser takes the database away, as happens
 * when the site's data is cleared.
 */
export class ObjectStore extends EventTarget {
  #databaseName;
  #storeName;
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  /**
   * @param {string} databaseName
   * @param {string} storeName
   */
  constructor(databaseName, storeName) {
    super();
    this.#databaseName = databaseName;
    this.#storeName = storeName;
  }

  /**
   * Runs `work` in a transaction, and resolves once all that it did is stored. `work` may wait only for requests to the
   * store. After a failure, `work` is tried once more on a new connection.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T | Promise<T>} work
   * @returns {Promise<T>}
   */
  transact(mode, work) {
    const attempt = async () => {
      const transaction = (await (this.#database ??= this.#open())).transaction(this.#storeName, mode);
      const stored = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        // Chromium sends only an error, and no abort, when it takes the database from under a write.
        transaction.onabort = transaction.onerror = ({ target }) => reject(/** @type {IDBRequest} */ (target).error);
      });
      const working = async () => work(transaction.objectStore(this.#storeName));
      return (await Promise.all([working(), stored]))[0];
    };
    return attempt().catch(async () => {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      this.#database = undefined;
      return attempt();
    });
  }

  async #open() {
    const request = indexedDB.open(this.#databaseName, 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(this.#storeName, { keyPath: 'id' }).createIndex(BY_AGE, BY_AGE);
    const database = await resultOf(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#database = undefined;
      this.dispatchEvent(new Event('cleared'));
    };
    return database;
  }
}
