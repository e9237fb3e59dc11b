// What only holds with `gol serve` behind the page.

import { expect, test } from './app.js';

test.use({ expectedErrors: /WebSocket/ });

test('a lost connection is shown, and mends with the drawing whole', async ({ glider: app, server }) => {
  await app.saved();
  await server.stop();
  await expect(app.alert).toContainText('connection to gol is lost');
  await server.start(['acorn']);
  await expect(app.alert).toBeHidden();
  await app.expectCells('bo$2bo$3o!');
});

test('a launched pattern is shown, and the last drawing is offered', async ({ glider: app, page, server }) => {
  await app.saved();
  await server.restart(['acorn']);
  await page.reload();
  await app.expectCounts(0, 7);
  await app.click('Step');
  await app.expectCounts(1, 8);
  await app.saved();
  await app.click('Restore my last drawing');
  await app.expectCounts(0, 5);
  await app.click('Undo');
  await app.expectCounts(1, 8);
  await app.saved();
  await page.reload();
  await app.expectCounts(1, 8);
  await app.click('File');
  await page.getByRole('button', { name: 'Earlier drawing' }).click();
  await app.expectCounts(0, 5);
});
