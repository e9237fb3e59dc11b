// Serves somebody else's page, on another site than gol's. The page names no encoding, as an old blog might not.

import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * @param {Record<string, string>} files The contents of each file, by its path.
 * @param {(url: string) => Promise<void>} visit
 */
export async function withBlog(files, visit) {
  const server = createServer(({ url }, response) => {
    const type = url === '/' ? 'text/html' : 'text/plain';
    response.writeHead(url in files || url === '/favicon.ico' ? 200 : 404, { 'Content-Type': type }).end(files[url]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    await visit(`http://localhost:${server.address().port}/`);
  } finally {
    server.close().closeAllConnections();
  }
}

/** @type {(site: string, body: string) => string} */
export const postWith = (site, body) =>
  `<!doctype html><html lang="en"><title>A blog</title><script src="${site}gol-viewer.js"></script>
   <main><h1>Life</h1>${body}</main>`;
