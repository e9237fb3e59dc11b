// Sends requests to the player, and pairs each request that has an id with its replies.

import { notify } from './notices.js';

/** @import { ReplyWithId } from "./messages.js" */
/** @import { Transmit } from "./transport.js" */
/** @import { Reply, Request } from "./wire.js" */

/**
 * @template {Reply["type"]} Type
 * @typedef {{ reply: Extract<Reply, { type: Type }>, payload: Uint8Array }} Received A wanted reply and its payload.
 */

/**
 * @typedef {(request: Request) => void} Send Sends a request without waiting. Any error comes back as a notice.
 *
 * @typedef {<Type extends Reply["type"] = "done">(request: Request, wanted?: Type, file?: ArrayBuffer) =>
 *   Promise<{ received?: Received<Type>, error?: string }>} Attempt
 *   Sends a request, and returns the reply of the wanted type or the error, or neither if the player was lost.
 *   The bytes of `file` follow an `upload` request.
 *
 * @typedef {<Type extends Reply["type"] = "done">(request: Request, wanted?: Type, file?: ArrayBuffer) =>
 *   Promise<Received<Type> | undefined>} Ask
 *   Sends a request as `Attempt` does, but shows the error to the user.
 *
 * @typedef {{ send: Send, attempt: Attempt, ask: Ask }} Channel The three ways to send a request.
 */

/** The requests that wait for their replies, and the way to send more. */
export class Requests {
  /** @type {Transmit | undefined} The way to the player. While there is no player, requests are dropped. */
  #transmit;
  #lastId = 0;
  /** @type {Map<number | undefined, { wanted: string, received?: unknown, resolve: (outcome: any) => void }>} */
  #waiting = new Map();

  /** @param {Transmit} transmit The function that sends to a new player. */
  open(transmit) {
    this.#transmit = transmit;
  }

  /**
   * Makes a channel that calls `onSent` after each request that reaches a player.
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
        const { received, error } = await attempt(request, wanted, file);
        if (error) notify(error, true);
        return received;
      },
    };
  }

  /**
   * @param {ReplyWithId} reply
   * @param {Uint8Array} payload
   */
  onReply(reply, payload) {
    const waiting = this.#waiting.get(reply.requestId);
    if (waiting?.wanted === reply.type) waiting.received = { reply, payload };
    if (reply.type !== 'done') return;
    this.#waiting.delete(reply.requestId);
    waiting?.resolve(reply.error === null ? { received: waiting.received } : { error: reply.error });
  }

  /** Notes that the player is lost, and ends every wait for a reply. */
  close() {
    this.#transmit = undefined;
    for (const { resolve } of this.#waiting.values()) resolve({});
    this.#waiting.clear();
  }
}
