// The menu holds whichever controls the screen has no room for. The style sheets decide which those are.

import { closeDialog, openDialog, showDialog } from './dialogs.js';
import { all, byId, focusBoard } from './dom.js';

/** These are pressed several times in a row, so the menu stays open. */
const REPEATED = ['zoomIn', 'zoomOut', 'redo', 'faster', 'slower'];

export function prepareMenu() {
  const menu = byId('menu');
  /** @type {Map<HTMLElement, Comment>} The controls themselves are borrowed, and each leaves a mark in its place. */
  const borrowed = new Map();

  function giveBack() {
    for (const [control, mark] of borrowed) mark.replaceWith(control);
    borrowed.clear();
  }

  byId('show-menu').addEventListener('click', () => {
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
