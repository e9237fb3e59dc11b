// Tells other tabs which record this tab is working on, by Web Locks.

/** A lock on one name at a time, for as long as the page lives. Without Web Locks, every name is free. */
export class RecordLock {
  #name = '';
  /** @type {((value?: unknown) => void) | undefined} */
  #release;

  /**
   * Releases any other name, and says whether this name could be locked.
   * @param {string} name An empty name only releases the lock.
   * @returns {Promise<boolean>}
   */
  async take(name) {
    if (name === this.#name) return name !== '';
    this.#release?.();
    this.#name = '';
    if (!name || !navigator.locks) return name !== '';
    return new Promise((resolve) => {
      const hold = (/** @type {Lock | null} */ lock) => {
        if (lock) this.#name = name;
        resolve(lock !== null);
        return lock && new Promise((release) => (this.#release = release));
      };
      navigator.locks.request(name, { ifAvailable: true }, hold).catch(() => resolve(true));
    });
  }
}

/** Returns the names that any tab has locked. */
export const lockedNames = async () => (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
