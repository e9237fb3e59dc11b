// Tests that a reload brings back the tab's board as it was a moment ago, whatever the board was doing.

import { App, expect, test } from './app.js';

const generationOf = async (app) => Number((await app.generation.textContent()).replaceAll(',', ''));

for (const [event, interrupt] of [
  ['a reload', ({ page }) => page.reload()],
  ['a restart of the server', ({ server }) => server.restart()],
]) {
  test.describe(event, () => {
    test.use({ expectedErrors: /WebSocket|ERR_CONNECTION_REFUSED/ });

    test('keeps a run of the first board', async ({ app, page, server, isStatic }) => {
      test.skip(isStatic && event !== 'a reload', 'The static site has no server.');
      const start = await app.rle();
      await app.click('Start');
      await expect.poll(() => generationOf(app)).toBeGreaterThan(64);
      await interrupt({ page, server });
      await expect(page.locator('#connection')).toBeHidden();
      await app.saved();
      await expect(app.button('Stop')).toHaveAttribute('aria-disabled', 'true');
      await expect.poll(() => generationOf(app)).toBeGreaterThan(24);
      await app.click('Reset');
      expect(await app.rle()).toBe(start);
    });
  });
}

test('a cell that is clicked just before a reload is kept, in one drawing', async ({ blank: app, page }) => {
  for (let cells = 1; cells <= 4; cells++) {
    await page.mouse.click(...(await app.grid()).at(2 * cells, 0));
    await page.reload();
    await app.expectCounts(0, cells);
  }
  await app.expectBoards('Drawing4 cells');
});

test('a stroke that the player never got is made again, also on the first board', async ({ app, page }) => {
  const before = await app.rle();
  const { at } = await app.grid();
  const stroke = () => app.drag(at(-5, 0), at(5, 3));
  await page.evaluate(() => void (WebSocket.prototype.send = Worker.prototype.postMessage = () => {}));
  await stroke();
  await page.reload();
  await app.saved();
  const repeated = await app.rle();
  await app.click('Undo');
  expect(await app.rle()).toBe(before);
  await stroke();
  expect(await app.rle()).toBe(repeated);
});

test('an edit that the database never got comes back all the same', async ({ drawn: app, page }) => {
  await app.saved();
  await page.evaluate(
    () => void (IDBDatabase.prototype.transaction = () => ({ objectStore: () => new Promise(() => {}) })),
  );
  await page.evaluate(() => void (navigator.locks.request = () => new Promise(() => {})));
  await page.mouse.click(...(await app.grid()).at(9, 9));
  await app.expectCounts(0, 8);
  await page.reload();
  await app.expectCounts(0, 8);
  await app.expectBoards('Drawing8 cells');
});

test('without Web Locks, each tab still comes back to its own board', async ({ context }) => {
  await context.addInitScript(() => delete Navigator.prototype.locks);
  const first = await App.open(await context.newPage());
  await first.paste('3o!');
  await first.expectCounts(0, 3);
  await first.saved();
  const [second, untouched] = [await first.newTab(), await first.newTab()];
  const [popup] = await Promise.all([context.waitForEvent('page'), first.page.evaluate(() => void open('./'))]);
  const duplicate = new App(popup);
  for (const [tab, cells, population] of [
    [second, '2o$2o!', 4],
    [duplicate, '5o!', 5],
  ]) {
    await tab.expectCounts(0, 3);
    await tab.pasteInstead(cells);
    await tab.expectCounts(0, population);
    await tab.saved();
  }
  for (const [tab, population] of [
    [first, 3],
    [second, 4],
    [untouched, 3],
    [duplicate, 5],
  ]) {
    await tab.page.reload();
    await tab.expectCounts(0, population);
  }
});

test('Randomize gives other cells after a reload and in another tab', async ({ app }) => {
  const deal = async (tab) => {
    await tab.click('Randomize');
    return tab.rle();
  };
  const boards = [await deal(app)];
  await app.reload();
  boards.push(await deal(app), await deal(await app.newTab()));
  expect(new Set(boards).size).toBe(3);
});

test('jumps still refit the view after a reload, and Clear leaves room to draw', async ({ app, page }) => {
  await app.click('Patterns', 'Open Gosper glider gun');
  await app.reload();
  await app.goTo('1e12');
  await app.expectCounts('1T', '166.6B');
  await expect(page.locator('#partly-in-view')).toBeHidden();
  await app.click('Clear');
  await page.mouse.click(...(await app.grid()).at(0, 0));
  await app.expectCounts(0, 1);
});
