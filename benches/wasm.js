// Measures the static site's player on a soup. Run `cargo site`, then `node benches/wasm.js [GENERATIONS]`.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SITE = process.env.SITE ?? fileURLToPath(new URL('../target/site', import.meta.url));
const SIDE = 1024;
const GENERATIONS = Number(process.argv[2] ?? 20_000);
const ROUNDS = 5;

// As a data URL the script counts as a module wherever the site lies.
const script = readFileSync(join(SITE, 'gol.js'), 'base64');
const { initSync, Player } = await import(`data:text/javascript;base64,${script}`);
initSync({ module: readFileSync(join(SITE, 'gol_bg.wasm')) });

/** @param {Uint8Array} message */
function replyIn(message) {
  const length = new DataView(message.buffer).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(message.subarray(4, 4 + length)));
}

/** Returns the cells computed in a second. The dense engine, chosen by name, computes every generation. */
function measure() {
  const player = new Player(1, 256 << 20);
  const send = (request) => player.receive(JSON.stringify(request));
  send({ type: 'board', width: SIDE, height: SIDE, edge: 'wrap' });
  send({ type: 'engine', id: 'dense' });
  send({ type: 'command', command: 'randomize' });
  const began = performance.now();
  send({ type: 'goTo', generation: String(GENERATIONS) });
  while (player.tick() !== undefined);
  const seconds = (performance.now() - began) / 1000;
  send({ type: 'frame' });
  const replies = player.takeMessages().map(replyIn);
  player.free();
  const complaint = replies.find(({ isError }) => isError);
  const { generation } = replies.at(-1).status;
  if (complaint || Number(generation) !== GENERATIONS) throw new Error(complaint?.text ?? `stopped at ${generation}`);
  return (SIDE * SIDE * GENERATIONS) / seconds;
}

const rates = Array.from({ length: ROUNDS }, measure).sort((a, b) => a - b);
const [slowest, median, fastest] = [0, ROUNDS >> 1, ROUNDS - 1].map((rank) => (rates[rank] / 1e9).toFixed(1));
console.log(`${SIDE}x${SIDE} torus, ${GENERATIONS} generations: ${median} Gcell/s (${slowest} to ${fastest})`);
