// Unpacks the player's messages, as `Message::to_bytes` packs them.

/** @import { Reply } from "./wire.js" */
/** @typedef {Reply & { requestId?: number }} ReplyWithId A reply, with the id of its request if that had one. */

/**
 * @param {ArrayBuffer} message
 * @returns {[ReplyWithId, Uint8Array<ArrayBuffer>]} The reply and its payload.
 */
export function decode(message) {
  const length = new DataView(message).getUint32(0, true);
  return [
    JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length))),
    new Uint8Array(message, 4 + length),
  ];
}
