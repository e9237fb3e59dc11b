// Fills the menu with whichever controls the screen has no room for. The style sheets decide which those are.

import { closeDialog, openDialog, showDialog } from './dialogs.js';
import { all, byId, focusBoard, onClick } from './dom.js';

/** The commands that are pressed several times in a row, so that the menu stays open for them. */
const REPEATED = ['zoomIn', 'zoomOut', 'redo', 'faster', 'slower'];

export function prepareMenu() {
  const menu = byId('menu');
  /** @type {Map<HTMLElement, Comment>} The controls that were moved into the menu, and the mark of each one's place. */
  const borrowed = new Map();

  function giveBack() {
    for (const [control, mark] of borrowed) mark.replaceWith(control);
    borrowed.clear();
  }

  onClick('show-menu', () => {
    giveBack();
    const unseen = all('[data-menu]').filter((control) => !control.offsetParent && !control.closest('[hidden]'));
    for (const control of unseen) {
      const mark = document.createComment('');
      borrowed.set(control, mark);
      control.replaceWith(mark);
      byId(`menu-${control.dataset.menu}`).append(control);
    }
    showDialog('menu');
  });
  menu.addEventListener('close', () => openDialog() !== menu && giveBack());
  menu.addEventListener('click', ({ target }) => {
    const button = target instanceof Element && target.closest('button');
    if (!button || openDialog() !== menu || REPEATED.includes(button.dataset.command ?? '')) return;
    closeDialog();
    focusBoard();
  });
}
