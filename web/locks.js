// Telling other tabs which record this one is working on.

/** Holds one name at a time, for as long as the page lives. Without Web Locks, every name is free. */
export class Claim {
  #name = '';
  /** @type {((value?: unknown) => void) | undefined} */
  #release;

  /**
   * Lets go of any other name, and says whether this one could be had.
   * @param {string} name None if empty.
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

/** The names that any tab holds. */
export const claimed = async () => (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
