// Serves the built site as the plainest static host would: under a sub-path, with no header but the media type.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SITE = process.env.SITE ?? fileURLToPath(new URL('../../target/site', import.meta.url));
const SUB_PATH = '/games/life/';
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** A server of the static site's files, on a free port. */
export class Host {
  url = '';
  /** @type {Record<string, (text: string) => string>} Changes to files by name, to stand for a new release. */
  edits = {};
  #server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, this.url);
    const name = pathname.slice(SUB_PATH.length) || 'index.html';
    const contents = pathname.startsWith(SUB_PATH) && (await readFile(join(SITE, name)).catch(() => null));
    if (!contents) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream' });
    response.end(this.edits[name]?.(contents.toString()) ?? contents);
  });

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}${SUB_PATH}`;
  }

  async stop() {
    if (!this.#server.listening) return;
    this.#server.close().closeAllConnections();
    await once(this.#server, 'close');
  }
}
