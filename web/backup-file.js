// The file that holds My boards and the progress in challenges. Change its shape only under a new version.

/**
 * @typedef {object} BackedUp One board.
 * @property {string} id
 * @property {string} name
 * @property {number} editedAt In milliseconds since 1970.
 * @property {string} population That of its last edit, by which damage to the cells shows.
 * @property {string} session As in a drawing's record.
 *
 * @typedef {{ boards: BackedUp[], solved: string[] }} Backup
 */

const FORMAT = 'gol-boards';
const VERSION = 1;
const MOST_MEGABYTES = 256;
/** The latest time that a date can hold. */
const LAST_DATE = 8.64e15;

/** @param {Backup} backup */
export function backupFile(backup) {
  const file = new Blob([JSON.stringify({ format: FORMAT, version: VERSION, ...backup }, null, 1), '\n'], {
    type: 'application/json',
  });
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`a backup may have ${MOST_MEGABYTES} MB: download the largest boards by themselves`);
  return file;
}

/** @param {Blob} file The format is named at its start, or at its end if some program has sorted the keys. */
export async function isBackup(file) {
  const ends = await new Blob([file.slice(0, 256), file.slice(-1024)]).text().catch(() => '');
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(ends);
}

/** @param {BackedUp} board */
const isWhole = (board) =>
  [board?.id, board?.name, board?.population, board?.session].every((field) => typeof field === 'string' && field) &&
  Number.isInteger(board.editedAt) &&
  board.editedAt > 0 &&
  board.editedAt < LAST_DATE;

/**
 * Throws an error that gives the cause, unless the whole file is as it should be.
 * @param {Blob} file
 * @returns {Promise<Backup>}
 */
export async function readBackup(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`it is larger than the ${MOST_MEGABYTES} MB that a backup may have`);
  const { version, boards, solved } = await file
    .text()
    .then(JSON.parse)
    .catch(() => Promise.reject(new Error('it is cut short or damaged')));
  if (version > VERSION) throw new Error(`it has version ${version}, from a newer gol`);
  const hasLists = Array.isArray(boards) && Array.isArray(solved) && solved.every((id) => typeof id === 'string');
  if (version !== VERSION || !hasLists)
    throw new Error('it lacks its version, its boards or its list of solved challenges');
  const place = boards.findIndex((board) => !isWhole(board));
  if (place >= 0) throw new Error(`board ${place + 1} in it is damaged`);
  return { boards, solved };
}
