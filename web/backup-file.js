// Writes and reads the backup file, which holds My boards and the solved challenges. Change the file's shape only under
// a new version.

/**
 * @typedef {object} BackupEntry One board in a backup file.
 * @property {string} id
 * @property {string} name
 * @property {number} editedAt In milliseconds since 1970.
 * @property {string} population The population at the last edit, which reveals damage to the cells.
 * @property {string} session The board with its edits, as in a drawing's record.
 *
 * @typedef {{ boards: BackupEntry[], solved: string[] }} Backup A backup's boards and the ids of its solved challenges.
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

/**
 * Says whether a file is a backup. The format is named at the file's start, or at its end if some program has sorted
 * the keys.
 * @param {Blob} file
 */
export async function isBackup(file) {
  const ends = await new Blob([file.slice(0, 256), file.slice(-1024)]).text().catch(() => '');
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(ends);
}

/** @param {BackupEntry} board */
const isValid = (board) =>
  [board?.id, board?.name, board?.population, board?.session].every((field) => typeof field === 'string' && field) &&
  Number.isInteger(board.editedAt) &&
  board.editedAt > 0 &&
  board.editedAt < LAST_DATE;

/**
 * Reads a backup file. Throws an error that gives the cause, unless the whole file is valid.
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
  const place = boards.findIndex((board) => !isValid(board));
  if (place >= 0) throw new Error(`board ${place + 1} in it is damaged`);
  return { boards, solved };
}
