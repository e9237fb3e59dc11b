// Shows the challenges: their list in Learn, and the card of the challenge that is under way.

import { thumbnail } from './cards.js';
import { closeAfter, showDialog } from './dialogs.js';
import { byId, focusBoard, make, onClick, setText } from './dom.js';
import { icon } from './icons.js';
import { notify } from './notices.js';
import { isSolved, markSolved } from './progress.js';
import { LINK_COPIED, addressOf, shareLink } from './sharing.js';

/** @import { Channel } from "./requests.js" */
/** @import { Catalogue, ChallengeCard, ChallengeText, Reply, Status } from "./wire.js" */
/** @typedef {Extract<Reply, { type: "verdict" }>} Verdict */

const ABOUT_SOLUTION = 'Start plays this solution. Restart is for your own.';

/** The part of the page that lists the challenges, and shows the current one's task, hint and verdict. */
export class Challenges {
  #user;
  /** @type {ChallengeText[]} */
  #all = [];
  /** @type {ChallengeCard | null} */
  #current = null;
  /** @type {Verdict | undefined} */
  #verdict;
  #showsHint = false;

  /** @param {Channel} user */
  constructor(user) {
    this.#user = user;
    // Whoever hands an answer in learns first whether it works.
    for (const id of ['check', 'hand-in']) onClick(id, () => user.send({ type: 'check' }));
    onClick('restart', () => user.send({ type: 'restartChallenge', isSolution: false }));
    onClick('solution', () => user.send({ type: 'restartChallenge', isSolution: true }));
    onClick('next-challenge', () => this.#openNext());
    onClick('hint', () => this.#setNote(undefined, !this.#showsHint));
    onClick('close-challenge', () => {
      user.send({ type: 'leaveChallenge' });
      focusBoard();
    });
    byId('learn').addEventListener('show', () => this.#list());
  }

  /** @param {Catalogue} catalogue */
  onConnect({ challenges }) {
    this.#all = challenges;
  }

  /** @param {Reply} reply */
  onReply(reply) {
    if (reply.type !== 'verdict') return;
    if (reply.solvedId) markSolved(reply.solvedId);
    this.#setNote(reply, false);
  }

  /** @param {Status} status */
  onStatus({ challenge, answers }) {
    const isOther = JSON.stringify(challenge) !== JSON.stringify(this.#current);
    const verdict = this.#verdict && answers.includes(this.#verdict.answer) ? this.#verdict : undefined;
    if (isOther) this.#showCard(challenge);
    if (isOther || verdict !== this.#verdict) this.#setNote(verdict, false);
  }

  /** @param {ChallengeCard | null} card */
  #showCard(card) {
    [this.#current, byId('challenge').hidden] = [card, !card];
    if (!card) return;
    setText(byId('challenge-title'), card.id ? `${card.title}.` : '');
    setText(byId('challenge-task'), card.task);
    byId('challenge').classList.toggle('own', !card.id);
    byId('challenge-target').replaceChildren(...(card.target ? [thumbnail(card.target)] : []));
    byId('challenge-target').hidden = !card.target;
    for (const id of ['hint', 'solution']) byId(id).hidden = !card.id;
    byId('hand-in').hidden = Boolean(card.id) || card.author !== 'user';
  }

  /** @type {(verdict: Verdict | undefined, showsHint: boolean) => void} */
  #setNote(verdict, showsHint) {
    [this.#verdict, this.#showsHint] = [verdict, showsHint];
    const [note, card] = [byId('challenge-note'), this.#current];
    const usual = card?.author === 'gol' ? ABOUT_SOLUTION : '';
    setText(note, verdict?.text ?? (showsHint ? (card?.hint ?? '') : usual));
    note.classList.toggle('solved', verdict?.isSolved ?? false);
    if (note.textContent) note.scrollIntoView({ block: 'nearest' });
    byId('hint').ariaPressed = String(showsHint);
    const [hadFocus, hasNext] = [document.activeElement === byId('check'), Boolean(verdict?.solvedId)];
    [byId('check').hidden, byId('next-challenge').hidden] = [hasNext, !hasNext];
    if (hadFocus && hasNext) byId('next-challenge').focus();
  }

  #openNext() {
    const place = this.#all.findIndex(({ id }) => id === this.#current?.id);
    const next = [...this.#all.slice(place), ...this.#all].find(({ id }) => !isSolved(id));
    if (next) return this.#user.ask({ type: 'challenge', id: next.id }).then(focusBoard);
    showDialog('learn');
    byId('challenges').scrollIntoView({ block: 'center' });
    notify('You have solved them all.');
  }

  #list() {
    const solved = this.#all.filter(({ id }) => isSolved(id));
    setText(byId('challenge-count'), `${solved.length} of ${this.#all.length} solved`);
    byId('challenges').replaceChildren(...this.#all.map((challenge) => this.#item(challenge)));
  }

  /** @param {ChallengeText} challenge */
  #item({ id, title, task }) {
    const start = () => closeAfter(this.#user.ask({ type: 'challenge', id }));
    const share = async () => (await shareLink(Promise.resolve(addressOf(`challenge=${id}`)))) && notify(LINK_COPIED);
    const mark = isSolved(id) ? make('span', { className: 'solved' }, icon('check'), 'Solved') : '';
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
