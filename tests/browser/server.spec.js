// Tests what only holds with `gol serve` behind the page.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, expect, test } from './app.js';

test.use({ expectedErrors: /WebSocket|ERR_CONNECTION_REFUSED/ });

test('a lost connection is shown, and mends with the drawing whole', async ({ glider: app, page, server }) => {
  await app.saved();
  await app.click('Start');
  await app.expectText(/^Running at/);
  let sockets = 0;
  page.on('websocket', () => sockets++);
  await server.stop();
  await expect(app.alert).toContainText('connection to gol is lost');
  await expect(page.getByText(/^Running at/)).toBeHidden();
  await expect(app.button('Stop')).toBeDisabled();
  for (let probes = 0; probes < 2; probes++) await page.waitForEvent('requestfailed');
  expect(sockets, 'sockets tried while the server is gone').toBe(0);
  await server.start(['acorn']);
  await expect(app.alert).toBeHidden();
  await app.click('Reset');
  await app.expectCells('bo$2bo$3o!');
});

test('a launched pattern is shown, and the last drawing is offered', async ({ drawn: app, page, server }) => {
  await app.saved();
  await server.restart(['acorn']);
  await page.reload();
  await app.expectCounts(0, 7);
  await app.click('Step');
  await app.expectCounts(1, 8);
  await app.saved();
  await app.click('Restore my last drawing');
  await app.expectCells('7o!');
  await app.click('Undo');
  await app.expectCounts(1, 8);
  await app.saved();
  await page.reload();
  await app.expectCounts(1, 8);
  await app.click('My boards', 'Open Drawing');
  await app.expectCells('7o!');
});

test('the files of GOL_PATTERNS are in the gallery', async ({ page, server }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(join(outputDir, 'long-row.rle'), '12o!');
  await server.stop();
  await server.start([], { GOL_PATTERNS: outputDir });
  const app = await App.open(page);
  await app.click('Patterns');
  await page.keyboard.type('long row\n');
  await app.expectCounts(0, 12);
});

/** Opens a socket beside the page's own, sends this many bytes, and resolves to how the socket was closed. */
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

test('a browser learns why an oversized message closed its socket', async ({ page }) => {
  await page.goto('./');
  expect(await closeAfterSending(page, 100 << 20)).toEqual({ code: 1009, reason: expect.stringContaining('64 MB') });
});

test('a ninth tab says why it has no board, and gets one when another closes', async ({ page, context }) => {
  await App.open(page);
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
