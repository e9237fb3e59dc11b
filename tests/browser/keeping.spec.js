// Tests that drawings and preferences outlast reloads, other tabs, and storage that is cleared or full.

import { App, expect, test } from './app.js';

test('a reload keeps the drawing, its history and the preferences', async ({ glider: app, page }) => {
  await app.inSettings(async () => {
    await app.list('Theme').selectOption('age');
    await page.getByRole('radio', { name: 'Dark' }).check();
    await page.getByRole('checkbox', { name: 'Pause when' }).uncheck();
  });
  await app.click('Faster', 'Step');
  await app.expectCounts(1, 5);
  await app.saved();
  await page.reload();
  await app.expectCounts(1, 5);
  await app.click('Reset');
  await app.expectCells('bo$2bo$3o!');
  await expect(page.getByRole('slider', { name: 'Speed' })).toHaveAttribute('aria-valuetext', '32/s');
  await app.click('Settings');
  await expect(app.list('Theme')).toHaveValue('age');
  await expect(page.getByRole('radio', { name: 'Dark' })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'Pause when' })).not.toBeChecked();
});

test('a new or duplicated tab starts from the last drawing, then keeps its own', async ({
  glider: app,
  page,
  context,
}) => {
  await app.saved();
  const fresh = await App.open(await context.newPage());
  // A window opened by the page inherits its session storage, as a duplicated tab does.
  const [popup] = await Promise.all([context.waitForEvent('page'), page.evaluate(() => void open('./'))]);
  const copy = new App(popup);
  for (const [tab, cells, population] of [
    [fresh, '3o!', 3],
    [copy, '2o$2o!', 4],
  ]) {
    await tab.expectCounts(0, 5);
    await tab.pasteInstead(cells);
    await tab.expectCounts(0, population);
    await tab.saved();
  }
  for (const [tab, population] of [
    [app, 5],
    [fresh, 3],
    [copy, 4],
  ]) {
    await tab.page.reload();
    await tab.expectCounts(0, population);
  }
});

for (const [deed, replace] of [
  ['a gallery pattern', (app) => app.click('Patterns', 'Open Acorn')],
  ['a lesson', (app) => app.click('Learn', 'Try it: Birth')],
  ['a paste', (app) => app.pasteInstead('2o$2o!')],
  ['Randomize', (app) => app.click('Randomize')],
]) {
  test(`a drawing outlives ${deed} and a reload`, async ({ drawn: app }) => {
    await replace(app);
    await app.reload();
    for (const tab of [await app.newTab(), app]) {
      await tab.expectBoards('Drawing7 cells');
      await tab.click('My boards', 'Open Drawing');
      await tab.expectCells('7o!');
    }
  });
}

test('21 visits to another pattern store nothing, and evict nothing', async ({ drawn: app, page, context }) => {
  test.slow();
  await app.saved();
  const other = await app.newTab();
  await other.click('Patterns', 'Open Pulsar');
  await other.expectCounts(0, 48);
  await other.reload();
  await Promise.all([page.close(), other.page.close()]);
  for (let visits = 0; visits < 21; visits++) {
    const visit = await App.open(await context.newPage());
    await visit.expectCounts(0, 48);
    await visit.press('ArrowLeft');
    await visit.saved();
    await visit.page.close();
  }
  await (await App.open(await context.newPage())).expectBoards('Drawing7 cells');
});

test('an eater stamped at generation 60 outlives Reset, Back and a reload', async ({ app, page }) => {
  await app.click('Patterns', 'Open Gosper glider gun', 'Zoom out');
  await app.goTo(60);
  await app.expectCounts(60, 46);
  const { at } = await app.grid();
  await app.click('Patterns', 'Stamp Eater');
  await page.mouse.click(...at(18, 18));
  await app.press('Escape');
  await app.goTo(300);
  await app.expectCounts(300, 53);
  await app.reload();
  for (const tab of [await app.newTab(), app]) {
    await tab.click('Reset');
    await tab.expectCounts(60, 53);
    await tab.click('Back');
    await expect(tab.generation).toHaveText('59');
    await tab.click('Step');
    await tab.expectCounts(60, 53);
    await tab.click('Reset');
    await tab.expectCounts(0, 36);
    await tab.reload();
    await tab.goTo(300);
    await tab.expectCounts(300, 53);
  }
});

test('a start that a smaller board cut comes back with a larger one', async ({ drawn: app }) => {
  const resize = (tab, width) => tab.inSettings(() => tab.field('Width').fill(width));
  await app.goTo(10);
  await resize(app, '3');
  await app.click('Reset');
  await app.expectCounts(0, 3);
  await app.reload();
  for (const tab of [await app.newTab(), app]) {
    await resize(tab, '40');
    await tab.expectCells('7o!');
  }
});

async function clearSiteData(context, url) {
  const browser = await context.newCDPSession(context.pages()[0]);
  await browser.send('Storage.clearDataForOrigin', { origin: new URL(url).origin, storageTypes: 'indexeddb' });
}

test("saving goes on after the site's data is cleared", async ({ drawn: app, context, baseURL }) => {
  await app.saved();
  const other = await app.newTab();
  await other.click('Clear');
  await clearSiteData(context, baseURL);
  await app.expectBoards('Drawing7 cells');
  await other.board.press('t');
  await other.expectCounts(0, 1);
  await other.reload();
  await other.expectCounts(0, 1);
  await app.reload();
  await app.expectCounts(0, 7);
  await app.expectBoards('1 cell', '7 cells');
});

test('a write that the clearing cuts short is made again', async ({ drawn: app, page, context, baseURL }) => {
  await app.saved();
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (record) {
      IDBObjectStore.prototype.put = put;
      window.isWriting = true;
      const linger = () => (put.call(this, record).onsuccess = linger);
      linger();
    };
  });
  await app.board.press('t');
  await expect.poll(() => page.evaluate(() => window.isWriting)).toBe(true);
  await clearSiteData(context, baseURL);
  await app.reload();
  await app.expectBoards('Drawing6 cells');
});

test('two tabs that change one drawing each keep their own', async ({ drawn: app }) => {
  await app.saved();
  const other = await app.newTab();
  await other.click('Step');
  await other.page.mouse.click(...(await other.grid()).at(9, 9));
  await other.expectText('yours is kept as “Drawing copy”');
  await app.page.mouse.click(...(await app.grid()).at(-9, -9));
  await app.reload();
  await other.reload();
  await other.expectBoards('Drawing8 cells', 'Drawing copy16 cells');
  await app.expectCounts(0, 8);
  await other.expectCounts(1, 16);
});

test('a full store is reported, and the drawing is stored once there is room', async ({ drawn: app, page }) => {
  await app.saved();
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
  });
  await page.mouse.click(...(await app.grid()).at(9, 9));
  await expect(app.alert).toContainText('storage is full');
  await app.click('Randomize');
  await expect(page.getByText('This board is not saved')).toBeAttached();
  await page.evaluate(() => void window.makeRoom());
  await app.expectBoards('Drawing8 cells');
});

test('the first drawing asks the browser to keep the store', async ({ blank: app, page }) => {
  await page.evaluate(() => void (navigator.storage.persist = async () => (window.hasAsked = true)));
  await app.board.press('t');
  await expect.poll(() => page.evaluate(() => window.hasAsked)).toBe(true);
});
