// Shows the four rules of Life in Learn, each with an example that plays.

import { closeAfter } from './dialogs.js';
import { byId, make } from './dom.js';

/** @import { Channel } from "./requests.js" */
/** @import { Catalogue, Lesson, Status } from "./wire.js" */

/**
 * @param {Lesson} lesson
 * @param {string} className
 */
function cellsOf({ before, after }, className) {
  const next = after.rows.join('');
  const cells = [...before.rows.join('')].map((cell, index) => {
    const square = make('span');
    square.classList.toggle('was-alive', cell === 'O');
    square.classList.toggle('is-alive', next[index] === 'O');
    return square;
  });
  return make('div', { className }, ...cells);
}

/** The part of the page that lists the lessons, and puts a lesson's example on the board. */
export class Lessons {
  #user;
  #isTeaching = false;

  /** @param {Channel} user */
  constructor(user) {
    this.#user = user;
  }

  /** @param {Catalogue} catalogue */
  onConnect({ lessons }) {
    byId('lessons').replaceChildren(...lessons.map((lesson, place) => this.#card(lesson, place)));
  }

  /** @param {Status} status */
  onStatus({ teaching }) {
    this.#isTeaching = teaching;
  }

  /** @param {number} place */
  #tryOut(place) {
    // Turning the teaching view on afresh puts away a tool that draws.
    if (this.#isTeaching) this.#user.send({ type: 'command', command: 'teach' });
    this.#user.send({ type: 'command', command: 'teach' });
    closeAfter(this.#user.ask({ type: 'lesson', place }));
  }

  /**
   * @param {Lesson} lesson
   * @param {number} place
   */
  #card(lesson, place) {
    const description = {
      className: 'example',
      role: 'img',
      ariaLabel: `${lesson.title}: one generation and the next`,
    };
    const onclick = () => this.#tryOut(place);
    return make(
      'li',
      {},
      make('div', description, cellsOf(lesson, 'cells'), '→', cellsOf(lesson, 'cells next')),
      make('h3', {}, lesson.title),
      make('p', {}, lesson.text),
      make('button', { className: 'outlined', ariaLabel: `Try it: ${lesson.title}`, onclick }, 'Try it'),
    );
  }
}
