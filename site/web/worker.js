// Drives the player as `gol serve` does. It posts each of the player's messages as bytes, and a string if it fails.

import init, { Player } from './gol.js';

/**
 * The allowance for the engine and the history. A phone ends a tab that takes much more, without a word, and a
 * browser that will not say how much memory it has may be on one.
 */
const BYTES_PER_GIGABYTE = 128 << 20;
const ASSUMED_GIGABYTES = 2;
const MOST_GIGABYTES = 8;

/** Each turn is a task of its own, so requests get in between. Timers in a row would be slowed to 4 ms. */
const turns = new MessageChannel();
let isTurnQueued = false;
let timer = 0;
/** @type {Player | undefined} */
let player;

/** @param {number | undefined} rest In milliseconds. Without one, only a request wakes the player. */
function schedule(rest) {
  clearTimeout(timer);
  if (rest === undefined || isTurnQueued) return;
  if (rest > 0) {
    timer = setTimeout(() => schedule(0), Math.ceil(rest));
  } else {
    isTurnQueued = true;
    turns.port2.postMessage(null);
  }
}

/** @param {Player} player */
function flush(player) {
  for (const { buffer } of player.takeMessages()) postMessage(buffer, [buffer]);
}

/** @param {(player: Player) => void} work */
function attempt(work) {
  try {
    if (player) work(player);
  } catch (error) {
    player = undefined;
    console.error(error);
    // A panic throws a plain error, which leaves a failed allocation as the cause of a trap.
    const isFull = error instanceof WebAssembly.RuntimeError;
    postMessage(isFull ? 'The game ran out of memory.' : 'The game ended on an internal error.');
  }
}

turns.port1.onmessage = () =>
  attempt((player) => {
    isTurnQueued = false;
    flush(player);
    const rest = player.tick();
    flush(player);
    schedule(rest);
  });

onmessage = ({ data }) =>
  attempt((player) => {
    if (typeof data === 'string') player.receive(data);
    else player.receiveFile(new Uint8Array(data));
    schedule(0);
  });

async function start() {
  await init();
  const { deviceMemory = ASSUMED_GIGABYTES } = /** @type {{ deviceMemory?: number }} */ (navigator);
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  player = new Player(seed, Math.min(deviceMemory, MOST_GIGABYTES) * BYTES_PER_GIGABYTE);
  schedule(0);
}

start().catch((error) => {
  console.error(error);
  const isTooOld = error instanceof WebAssembly.CompileError;
  postMessage(isTooOld ? 'The game needs a browser with WebAssembly SIMD.' : 'The game could not be loaded.');
});
