// Short messages. News fades by itself; an error stays until the user does something else.

import { all, byId, focusBoard, make } from './dom.js';
import { icon } from './icons.js';
import { capitalised } from './numbers.js';

const NEWS_MS = 6000;
const MOST_NOTICES = 3;

/** @param {string} text */
export function notify(text, isError = false) {
  const [list, sentence] = [byId('notices'), capitalised(text)];
  const notice = make(
    'div',
    { className: isError ? 'notice error' : 'notice' },
    make('p', { role: isError ? 'alert' : null }, sentence),
  );
  if (isError) {
    const dismiss = () => {
      notice.remove();
      focusBoard();
    };
    notice.append(make('button', { className: 'icon', ariaLabel: 'Dismiss', onclick: dismiss }, icon('close')));
  } else {
    setTimeout(() => notice.remove(), NEWS_MS);
  }
  const others = [...list.children].filter((other) => other.textContent !== sentence);
  list.replaceChildren(...others.slice(1 - MOST_NOTICES), notice);
}

export function dismissErrors() {
  for (const error of all('#notices .error')) error.remove();
}
