// Requests whose outcome the page waits for. The player answers in order, so a queue pairs them up.

/** @import { Reply, Request } from "./wire.js" */

/**
 * @typedef {<Type extends Reply["type"] = "outcome">(request: Request | ArrayBuffer, wanted?: Type) =>
 *   Promise<{ reply: Extract<Reply, { type: Type }>, payload: Uint8Array } | undefined>} Ask
 *   Gives the reply of the wanted type, or nothing if the request failed or the player was lost.
 */

export class Requests {
  #send;
  /** @type {{ wanted: string, answer?: unknown, resolve: (answer: any) => void }[]} */
  #waiting = [];

  /** @param {(request: Request | ArrayBuffer) => boolean} send Says whether there is a player. */
  constructor(send) {
    this.#send = send;
  }

  /** @type {Ask} */
  ask = (request, wanted) =>
    new Promise((resolve) => {
      if (!this.#send(request)) return resolve(undefined);
      this.#waiting.push({ wanted: wanted ?? 'outcome', resolve });
      this.#send({ type: 'confirm' });
    });

  /**
   * @param {Reply} reply
   * @param {Uint8Array} payload
   */
  hear(reply, payload) {
    const [first] = this.#waiting;
    if (first?.wanted === reply.type) first.answer = { reply, payload };
    if (reply.type === 'outcome') this.#waiting.shift()?.resolve(reply.ok ? first.answer : undefined);
  }

  giveUp() {
    for (const { resolve } of this.#waiting.splice(0)) resolve(undefined);
  }
}
