// The four rules, each with an example that plays.

import { byId, make } from './dom.js';

/** @import { Lesson } from "./wire.js" */

/**
 * @param {Lesson} lesson
 * @param {string} className
 */
function cellsOf({ before, after }, className) {
  const next = after.join('');
  const cells = [...before.join('')].map((cell, index) => {
    const square = make('span');
    square.classList.toggle('was-alive', cell === 'O');
    square.classList.toggle('is-alive', next[index] === 'O');
    return square;
  });
  return make('div', { className }, ...cells);
}

/**
 * @param {Lesson[]} lessons
 * @param {(place: number) => void} tryOut
 */
export function offerLessons(lessons, tryOut) {
  const cards = lessons.map((lesson, place) => {
    const description = {
      className: 'example',
      role: 'img',
      ariaLabel: `${lesson.title}: one generation and the next`,
    };
    return make(
      'li',
      {},
      make('div', description, cellsOf(lesson, 'cells'), '→', cellsOf(lesson, 'cells next')),
      make('h3', {}, lesson.title),
      make('p', {}, lesson.text),
      make(
        'button',
        { className: 'outlined', ariaLabel: `Try it: ${lesson.title}`, onclick: () => tryOut(place) },
        'Try it',
      ),
    );
  });
  byId('lessons').replaceChildren(...cards);
}
