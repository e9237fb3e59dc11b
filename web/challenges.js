// The challenges: their list in Learn, the one under way, and which have been solved.

import { closeAfter, showDialog } from './dialogs.js';
import { byId, focusBoard, make, setText } from './dom.js';
import { amendEntry, currentEntry } from './history-entry.js';
import { icon } from './icons.js';
import { notify } from './notices.js';
import { addressOf, shareLink } from './sharing.js';
import { readItem, writeItem } from './storage.js';
import { IS_STATIC } from './transport.js';

/** @import { Ask } from "./requests.js" */
/** @import { ChallengeText, Status } from "./wire.js" */
/** @typedef {{ challenge: string, isSolved: boolean, text: string, answer: number }} Verdict */

/** Before a challenge's id. An item for each means that two tabs never write over each other's progress. */
const SOLVED = 'gol.solved.';
const LINK_COPIED = IS_STATIC ? 'Link copied.' : 'Link copied. It opens only on this computer.';

export class Challenges {
  #ask;
  /** @type {ChallengeText[]} */
  #all = [];
  /** @type {ChallengeText | undefined} */
  #current;
  /** @type {Verdict | undefined} */
  #verdict;
  #showsHint = false;
  /** @type {string | null} That of the board. */
  #name = null;
  /** In this visit, for a browser that stores nothing. */
  #solvedNow = new Set();

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    /** @type {(id: string, act: (current: ChallengeText) => unknown) => void} */
    const onClick = (id, act) => byId(id).addEventListener('click', () => this.#current && act(this.#current));
    onClick('check', ({ id }) => ask({ type: 'check', id }));
    onClick('restart', ({ id }) => this.open(id));
    onClick('next-challenge', (current) => this.#openAfter(current));
    onClick('hint', () => this.#setNote(undefined, !this.#showsHint));
    onClick('solution', ({ id }) => this.open(id, true));
    onClick('close-challenge', () => {
      this.show(undefined);
      focusBoard();
    });
    byId('learn').addEventListener('show', () => this.#list());
  }

  /** @param {ChallengeText[]} all */
  offer(all) {
    this.#all = all;
    this.show(currentEntry().challenge);
  }

  /** @param {string} id */
  async open(id, isSolution = false) {
    const opened = await this.#ask({ type: 'challenge', id, isSolution }, 'linkOpened');
    if (opened) this.show(id);
    if (opened && isSolution) setText(byId('challenge-note'), 'Start plays this solution. Restart is for your own.');
    return opened;
  }

  /** @param {string | undefined} id That of the challenge under way, if any is. */
  show(id) {
    this.#current = this.#all.find((challenge) => challenge.id === id);
    amendEntry({ challenge: this.#current?.id });
    this.#suitBoard();
    setText(byId('challenge-title'), `${this.#current?.title}.`);
    setText(byId('challenge-task'), this.#current?.task ?? '');
    this.#setNote(undefined, false);
  }

  /** @param {Status} status */
  note({ name }) {
    this.#name = name;
    this.#suitBoard();
  }

  /** The challenge waits out of sight while another pattern is on the board, for Undo to bring its own back. */
  #suitBoard() {
    const current = this.#current;
    byId('challenge').hidden = !current || !(this.#name?.startsWith(current.title) ?? !current.hasGivenCells);
  }

  /** @param {Verdict} verdict */
  showVerdict(verdict) {
    if (verdict.isSolved) {
      this.#solvedNow.add(verdict.challenge);
      writeItem('localStorage', SOLVED + verdict.challenge, '1');
    }
    if (verdict.challenge === this.#current?.id) this.#setNote(verdict, false);
  }

  /** @param {number[]} standing */
  keepAnswers(standing) {
    if (this.#verdict && !standing.includes(this.#verdict.answer)) this.#setNote(undefined, false);
  }

  /** @param {ChallengeText} challenge */
  #isSolved({ id }) {
    return this.#solvedNow.has(id) || readItem('localStorage', SOLVED + id) !== null;
  }

  /** @type {(verdict: Verdict | undefined, showsHint: boolean) => void} */
  #setNote(verdict, showsHint) {
    [this.#verdict, this.#showsHint] = [verdict, showsHint];
    const [note, isSolved] = [byId('challenge-note'), verdict?.isSolved ?? false];
    setText(note, verdict?.text ?? (showsHint && this.#current ? this.#current.hint : ''));
    note.classList.toggle('solved', isSolved);
    byId('hint').ariaPressed = String(showsHint);
    const hadFocus = document.activeElement === byId('check');
    [byId('check').hidden, byId('next-challenge').hidden] = [isSolved, !isSolved];
    if (hadFocus && isSolved) byId('next-challenge').focus();
  }

  /** @param {ChallengeText} current */
  #openAfter(current) {
    const place = this.#all.indexOf(current);
    const next = [...this.#all.slice(place), ...this.#all].find((challenge) => !this.#isSolved(challenge));
    if (next) return this.open(next.id).then(focusBoard);
    this.show(undefined);
    showDialog('learn');
    byId('challenges').scrollIntoView({ block: 'center' });
    notify('You have solved them all.');
  }

  #list() {
    const solved = this.#all.filter((challenge) => this.#isSolved(challenge));
    setText(byId('challenge-count'), `${solved.length} of ${this.#all.length} solved`);
    byId('challenges').replaceChildren(...this.#all.map((challenge) => this.#card(challenge)));
  }

  /** @param {ChallengeText} challenge */
  #card(challenge) {
    const { id, title, task } = challenge;
    const start = () => closeAfter(this.open(id));
    const share = async () => (await shareLink(Promise.resolve(addressOf(`challenge=${id}`)))) && notify(LINK_COPIED);
    const mark = this.#isSolved(challenge) ? make('span', { className: 'solved' }, icon('check'), 'Solved') : '';
    return make(
      'li',
      {},
      make('div', { className: 'heading' }, make('h4', {}, title), mark),
      make('p', {}, task),
      make(
        'div',
        { className: 'row' },
        make('button', { className: 'outlined', ariaLabel: `Begin: ${title}`, onclick: start }, 'Begin'),
        make('button', { ariaLabel: `Link to: ${title}`, title: 'For setting it to others', onclick: share }, 'Link'),
      ),
    );
  }
}
