import { expect, test } from './fixtures.js';

/** Resolves once the page has a board from the server. */
async function open(page) {
  await page.goto('./');
  await expect(page.getByLabel('Generation', { exact: true }).first()).toHaveText('0');
}

/** Opens a socket beside the page's own, sends it this many bytes, and resolves to how it was closed. */
function closeAfterSending(page, bytes) {
  return page.evaluate(
    (bytes) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://${location.host}/ws`);
        socket.onopen = () => socket.send(new Uint8Array(bytes));
        socket.onclose = ({ code, reason }) => resolve({ code, reason });
      }),
    bytes,
  );
}

test('the page loads nothing from elsewhere', async ({ page, baseURL }) => {
  const addresses = [];
  page.on('request', (request) => addresses.push(request.url()));
  page.on('websocket', (socket) => addresses.push(socket.url()));
  await open(page);
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  const hosts = addresses.filter((address) => /^(http|ws)/.test(address)).map((address) => new URL(address).host);
  expect([...new Set(hosts)]).toEqual([new URL(baseURL).host]);
});

test.describe('the content security policy', () => {
  test.use({ expectedErrors: /Content.Security.Policy/i });

  test('blocks inline code and other origins', async ({ page, baseURL }) => {
    await page.goto('./');
    // The same server under another name is another origin.
    const elsewhere = baseURL.replace('127.0.0.1', 'localhost');
    await page.evaluate((elsewhere) => {
      window.blocked = [];
      addEventListener('securitypolicyviolation', (event) => window.blocked.push(event.effectiveDirective));
      const add = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
      add('script', { textContent: 'window.hasRun = true' });
      add('style', { textContent: 'body { display: none }' });
      add('img', { src: elsewhere });
      fetch(elsewhere).catch(() => {});
    }, elsewhere);
    await expect
      .poll(() => page.evaluate(() => window.blocked.toSorted()))
      .toEqual(['connect-src', 'img-src', 'script-src-elem', 'style-src-elem']);
    expect(await page.evaluate(() => window.hasRun)).toBeUndefined();
  });
});

test('a browser learns why an oversized message closed its socket', async ({ page }) => {
  await page.goto('./');
  expect(await closeAfterSending(page, 100 << 20)).toEqual({ code: 1009, reason: expect.stringContaining('64 MB') });
});

test('a ninth tab says why it has no board, and gets one when another closes', async ({ page, context }) => {
  await open(page);
  await page.evaluate(() => {
    const sockets = Array.from({ length: 7 }, () => new WebSocket(`ws://${location.host}/ws`));
    return Promise.all(sockets.map((socket) => new Promise((resolve) => (socket.onmessage = resolve))));
  });
  const ninth = await context.newPage();
  await ninth.goto('./');
  await expect(ninth.getByText('gol is open in 8 other tabs')).toBeVisible();
  await page.close();
  await expect(ninth.getByText('gol is open in 8 other tabs')).toBeHidden();
});
