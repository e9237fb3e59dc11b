// Sending requests, and pairing each that has an id with its replies.

import { notify } from './notices.js';

/** @import { Envelope } from "./messages.js" */
/** @import { Transmit } from "./transport.js" */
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
  /** @type {Transmit | undefined} The way to the player. While there is no player, requests are dropped. */
  #transmit;
  #lastId = 0;
  /** @type {Map<number | undefined, { wanted: string, answer?: unknown, resolve: (outcome: any) => void }>} */
  #waiting = new Map();

  /** @param {Transmit} transmit The function that sends to a new player. */
  open(transmit) {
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
        if (!this.#transmit) return resolve({});
        const requestId = ++this.#lastId;
        this.#transmit({ ...request, requestId });
        if (file) this.#transmit(file);
        this.#waiting.set(requestId, { wanted: wanted ?? 'done', resolve });
        onSent(request);
      });
    return {
      attempt,
      send: (request) => {
        this.#transmit?.(request);
        if (this.#transmit) onSent(request);
      },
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

  /** Notes that the player is lost, and ends every wait for a reply. */
  close() {
    this.#transmit = undefined;
    for (const { resolve } of this.#waiting.values()) resolve({});
    this.#waiting.clear();
  }
}
