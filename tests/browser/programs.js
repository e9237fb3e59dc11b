// Finds the browsers that are installed on this machine.

import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

export const CHROMIUMS = ['chromium', 'chromium-browser', 'google-chrome'];

/**
 * Returns the path of the chosen browser, or else of the first usual one on the PATH. Drivers take only a path.
 * @param {string | undefined} chosen
 * @param {string[]} usual
 * @returns {string | undefined}
 */
export function findProgram(chosen, usual) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = (chosen ? [chosen] : usual).flatMap((name) => folders.map((folder) => resolve(folder, name)));
  return paths.find(existsSync) ?? chosen;
}
