// The list of boards that the browser has stored, other than the one on show.

import { closeDialog } from './dialogs.js';
import { byId, focusBoard, make } from './dom.js';
import { listDrawings, readDrawing } from './storage.js';

/** @import { Keeper } from "./keeper.js" */
/** @import { Drawing } from "./storage.js" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {Keeper} keeper */
export function offerEarlierBoards(keeper) {
  /** @param {Omit<Drawing, "session">} drawing */
  const entry = ({ id, title, savedAt }) =>
    make(
      'button',
      { className: 'action', onclick: () => bringBack(id) },
      make('strong', {}, title ?? 'A board'),
      ' ',
      make('small', {}, WHEN.format(savedAt)),
    );

  /** @param {string} id */
  async function bringBack(id) {
    closeDialog();
    focusBoard();
    const drawing = await readDrawing(id);
    if (drawing) keeper.switchTo(drawing);
  }

  byId('show-earlier').addEventListener('click', async () => {
    const list = byId('earlier-list');
    list.replaceChildren();
    const others = (await listDrawings().catch(() => [])).filter(({ id }) => id !== keeper.id);
    list.replaceChildren(...others.map(entry));
    if (others.length === 0) list.append(make('p', {}, 'This browser has stored no other board.'));
  });
}
