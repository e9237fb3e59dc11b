// Every test gets a `gol serve` or a static host of its own, and fails if its page reports an error.
// Tests open `./`, never `/`, so that they also suit a site in a sub-path.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { Host } from './host.js';

const GOL = process.env.GOL ?? fileURLToPath(new URL('../../target/debug/gol', import.meta.url));

/** A `gol serve` that keeps its port, and so the page's storage, from one start to the next. */
class Server {
  url = '';
  #port = '0';
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #process;

  /** @param {string[]} args A pattern and options, such as `['glider', '--size', '30']`. */
  async start(args = [], variables = {}) {
    const env = { ...process.env, GOL_PATTERNS: '', ...variables };
    const child = spawn(GOL, ['serve', ...args, '--port', this.#port, '--no-open'], { env });
    this.#process = child;
    let complaints = '';
    child.stderr.on('data', (text) => (complaints += text));
    this.url = await new Promise((resolve, reject) => {
      createInterface(child.stdout).once('line', (line) => resolve(line.slice(line.indexOf('http://'))));
      child.once('error', reject);
      child.once('close', () => reject(new Error(`gol serve ended: ${complaints}`)));
    });
    this.#port = new URL(this.url).port;
  }

  async stop() {
    const child = this.#process;
    this.#process = undefined;
    if (child?.kill()) await once(child, 'exit');
  }

  /** @param {string[]} args */
  async restart(args = []) {
    await this.stop();
    await this.start(args);
  }
}

export const test = base.extend({
  /** Whether the tests run against the static site. The Playwright project sets this option. */
  isStatic: [false, { option: true }],

  /** What the server starts with: `test.use({ serve: { args: ['glider'] } })`. */
  serve: [{ args: [] }, { option: true }],

  /** Errors that a test means to cause: `test.use({ expectedErrors: /WebSocket/ })`. */
  expectedErrors: [null, { option: true }],

  server: async ({ serve, isStatic }, use) => {
    const server = isStatic ? new Host() : new Server();
    await server.start(serve.args);
    await use(server);
    await server.stop();
  },

  baseURL: ({ server }, use) => use(server.url),

  context: async ({ context, expectedErrors }, use) => {
    /** @type {string[]} */
    const errors = [];
    context.on('weberror', (report) => errors.push(report.error().stack ?? report.error().message));
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
    });
    await context.addInitScript(() => {
      addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) => {
        console.error(`Content Security Policy: ${violatedDirective} blocked ${blockedURI}`);
      });
    });
    await use(context);
    expect(errors.filter((error) => !expectedErrors?.test(error)), 'errors in the page').toEqual([]);
  },
});

export { expect };
