// Drives players as `gol serve` does. Each message of a player is posted as bytes, and a failure as a string.

import init, { Player } from './gol.js';

/** @typedef {MessagePort | DedicatedWorkerGlobalScope} Port */

const isLoaded = init();
/** @type {Set<Port>} The ports of the live players, which share one module, so one failure ends them all. */
const ports = new Set();
let failure = '';

/** @type {(error: unknown, reason: string) => void} */
function fail(error, reason) {
  console.error(error);
  failure = reason;
  for (const port of ports) port.postMessage(reason);
  ports.clear();
}

/**
 * Gives a port a player of its own, until the port sends null.
 * @param {Port} port
 * @param {number} memory The bytes allowed for the engine and the history.
 */
export async function drive(port, memory) {
  if (failure) return port.postMessage(failure);
  ports.add(port);
  try {
    await isLoaded;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    serve(port, new Player(seed, memory));
  } catch (error) {
    const isTooOld = error instanceof WebAssembly.CompileError;
    fail(error, isTooOld ? 'The game needs a browser with WebAssembly SIMD.' : 'The game could not be loaded.');
  }
}

/** @type {(port: Port, player: Player) => void} */
function serve(port, player) {
  /** Each turn is a task of its own, so requests get in between. Timers in a row would be slowed to 4 ms. */
  const turns = new MessageChannel();
  let isTurnQueued = false;
  let timer = 0;

  /** @param {number | undefined} rest The wait in milliseconds. Without it, only a request wakes the player. */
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

  function flush() {
    for (const { buffer } of player.takeMessages()) port.postMessage(buffer, [buffer]);
  }

  /** @param {() => void} work */
  function attempt(work) {
    try {
      if (ports.has(port)) work();
    } catch (error) {
      // A panic throws a plain error, which leaves a failed allocation as the cause of a trap.
      const isFull = error instanceof WebAssembly.RuntimeError;
      fail(error, isFull ? 'The game ran out of memory.' : 'The game ended on an internal error.');
    }
  }

  turns.port1.onmessage = () =>
    attempt(() => {
      isTurnQueued = false;
      flush();
      const rest = player.tick();
      flush();
      schedule(rest);
    });

  port.onmessage = (/** @type {MessageEvent} */ { data }) =>
    attempt(() => {
      if (data === null) {
        ports.delete(port);
        turns.port1.close();
        return player.free();
      }
      if (typeof data === 'string') player.receive(data);
      else player.receiveFile(new Uint8Array(data));
      schedule(0);
    });
  schedule(0);
}
