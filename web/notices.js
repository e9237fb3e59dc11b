// Shows short messages. News fades by itself; an error or an answer stays until the user does something else.

import { all, byId, focusBoard, make } from './dom.js';
import { icon } from './icons.js';
import { capitalised } from './numbers.js';

/** @import { Part } from "./main.js" */

const LIFE_MS = { news: 6000, offer: 12_000 };
const MOST_NOTICES = 3;

/**
 * @param {string} text
 * @param {"news" | "news of-board" | "offer" | "answer of-board" | "error"} kind
 */
function add(text, kind) {
  const [list, sentence] = [byId('notices'), capitalised(text)];
  const words = make('p', { role: kind === 'error' ? 'alert' : null }, sentence);
  const notice = make('div', { className: `notice ${kind}` }, words);
  if (kind === 'offer') setTimeout(() => notice.remove(), LIFE_MS.offer);
  if (kind.startsWith('news')) setTimeout(() => notice.remove(), LIFE_MS.news);
  const others = [...list.children].filter((other) => other.firstChild?.textContent !== sentence);
  list.replaceChildren(...others.slice(1 - MOST_NOTICES), notice);
  return notice;
}

/** @param {string} text */
export function notify(text, isError = false) {
  const notice = add(text, isError ? 'error' : 'news');
  const dismiss = () => {
    notice.remove();
    focusBoard();
  };
  if (isError)
    notice.append(make('button', { className: 'icon', ariaLabel: 'Dismiss', onclick: dismiss }, icon('close')));
}

/** @type {(text: string, label: string, act: () => void) => void} */
export function notifyWithButton(text, label, act) {
  const notice = add(text, 'offer');
  const onclick = () => {
    notice.remove();
    act();
  };
  notice.append(make('button', { className: 'outlined', onclick }, label));
}

export function dismissErrors() {
  for (const error of all('#notices .error')) error.remove();
}

/** Removes every notice, to make way for the outcome of something that is done again, or for another board. */
export const dismissAll = () => byId('notices').replaceChildren();

function dismissNews() {
  for (const news of all('#notices :is(.of-board, .offer)')) news.remove();
}

/**
 * The part of the page that shows the player's notices. A notice may be untrue once the user does something else, so it
 * goes then.
 * @type {Part}
 */
export const NOTICES = {
  onReply(reply) {
    if (reply.type === 'noSolution') add(reply.text, 'answer of-board');
    if (reply.type !== 'notice') return;
    if (reply.isError) notify(reply.text, true);
    else add(reply.text, 'news of-board');
  },
  onUserAction(request, movesView) {
    if (request.type === 'pointer' && request.phase === 'up') return;
    dismissErrors();
    if (!movesView) dismissNews();
  },
};
