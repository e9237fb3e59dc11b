// Sending requests, and pairing each that has an id with its replies.

import { notify } from './notices.js';

/** @import { Envelope } from "./messages.js" */
/** @import { Reply, Request } from "./wire.js" */

/**
 * @template {Reply["type"]} Type
 * @typedef {{ reply: Extract<Reply, { type: Type }>, payload: Uint8Array }} Answer
 */

/**
 * @typedef {(request: Request) => void} Send Any error comes back as a notice.
 *
 * @typedef {<Type extends Reply["type"] = "done">(request: Request, wanted?: Type, file?: ArrayBuffer) =>
 *   Promise<{ answer?: Answer<Type>, error?: string }>} Attempt
 *   Gives the reply of the wanted type or the error, and neither if the player was lost. A file follows an `upload`.
 *
 * @typedef {<Type extends Reply["type"] = "done">(request: Request, wanted?: Type, file?: ArrayBuffer) =>
 *   Promise<Answer<Type> | undefined>} Ask
 *   Is like `Attempt`, but shows the error to the user.
 *
 * @typedef {{ send: Send, attempt: Attempt, ask: Ask }} Channel
 */

export class Requests {
  #transmit;
  #lastId = 0;
  /** @type {Map<number | undefined, { wanted: string, answer?: unknown, resolve: (outcome: any) => void }>} */
  #waiting = new Map();

  /** @param {(data: object | ArrayBuffer) => boolean} transmit Says whether there is a player. */
  constructor(transmit) {
    this.#transmit = transmit;
  }

  /**
   * @param {(request: Request) => void} onSent
   * @returns {Channel}
   */
  channel(onSent) {
    /** @type {Attempt} */
    const attempt = (request, wanted, file) =>
      new Promise((resolve) => {
        const requestId = ++this.#lastId;
        if (!this.#transmit({ ...request, requestId })) return resolve({});
        if (file) this.#transmit(file);
        this.#waiting.set(requestId, { wanted: wanted ?? 'done', resolve });
        onSent(request);
      });
    return {
      attempt,
      send: (request) => void (this.#transmit(request) && onSent(request)),
      async ask(request, wanted, file) {
        const { answer, error } = await attempt(request, wanted, file);
        if (error) notify(error, true);
        return answer;
      },
    };
  }

  /**
   * @param {Envelope} reply
   * @param {Uint8Array} payload
   */
  hear(reply, payload) {
    const waiting = this.#waiting.get(reply.requestId);
    if (waiting?.wanted === reply.type) waiting.answer = { reply, payload };
    if (reply.type !== 'done') return;
    this.#waiting.delete(reply.requestId);
    waiting?.resolve(reply.error === null ? { answer: waiting.answer } : { error: reply.error });
  }

  giveUp() {
    for (const { resolve } of this.#waiting.values()) resolve({});
    this.#waiting.clear();
  }
}
