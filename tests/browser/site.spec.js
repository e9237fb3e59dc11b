// Tests what only holds on the static site.

import { App, expect, test } from './app.js';

/** @import { Page } from '@playwright/test' */

/** @param {Page} page */
const keptOffline = (page) => expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);

test('the site plays with no network after one visit', async ({ glider: app, page, context, server }) => {
  await app.saved();
  await keptOffline(page);
  await server.stop();
  const later = await App.open(await context.newPage());
  await later.goTo(8);
  await later.expectCounts(8, 5);
  await later.page.goto('index.html?from=bookmark');
  await expect(later.population).toHaveText('5');
});

test('the site can be installed', async ({ app, page, context, request, baseURL }) => {
  await keptOffline(app.page);
  const { errors, data } = await (await context.newCDPSession(page)).send('Page.getAppManifest');
  const { display, icons } = JSON.parse(data);
  expect([errors, display]).toEqual([[], 'standalone']);
  for (const { src, sizes } of icons) {
    const png = await (await request.get(baseURL + src)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});

test('a new release is picked up, and takes the place of the old one', async ({ glider: app, page, server }) => {
  await app.saved();
  await keptOffline(page);
  server.edits = {
    'index.html': (text) => text.replace('<h1>', '<h1>The next '),
    'service-worker.js': (text) => text.replace("RELEASE = '", "RELEASE = 'next"),
  };
  await page.reload();
  await app.expectText('A new release is ready');
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('The next');
  await app.expectCounts(0, 5);
  expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringContaining('next')]);
});

/** Returns a macrocell file of two gliders in opposite quarters of a tree of this many levels. */
function distantGliders(depth) {
  const levels = Array.from({ length: depth - 4 }, (_, index) => `${index + 4} ${index + 1} 0 0 0`);
  return ['[M2]', '.*$..*$***$', ...levels, `${depth} ${depth - 3} 0 0 ${depth - 3}`].join('\n');
}

test('the deepest tree fits the stack, and a deeper one is refused', async ({ app, page }) => {
  await app.paste(distantGliders(1000));
  await app.expectText('the most is 512');
  // This depth leaves a few levels for stepping.
  await app.paste(distantGliders(508));
  await app.expectCounts(0, 10);
  await app.goTo(100);
  await app.expectCounts(100, 10);
  await app.press('Control+a', '>');
  await app.saved();
  await page.reload();
  await app.expectCounts(100, 10);
  await app.click('Step');
  await app.expectCounts(101, 10);
});

test.describe('when the worker fails', () => {
  test.use({ expectedErrors: /unreachable|on purpose/ });

  /** @type {(app: App, message: string) => Promise<void>} */
  async function expectRecovery(app, message) {
    await expect(app.page.locator('#notices')).toContainText(message);
    await expect(app.page.locator('#connection')).toBeHidden();
    await app.expectCells('bo$2bo$3o!');
    await app.click('Step');
    await app.expectCounts(1, 5);
  }

  test('a crash is reported, and the drawing comes back', async ({ glider: app, page }) => {
    await app.saved();
    await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error('on purpose'))));
    await expectRecovery(app, 'internal error');
  });

  test('running out of memory is reported, and the drawing comes back', async ({ glider: app, page }) => {
    await app.saved();
    // Takes what is left of the module's address space, which costs nothing until it is touched.
    await page.workers()[0].evaluate(async () => {
      const { memory } = await (await import('./gol.js')).default();
      memory.grow(2 ** 16 - 1 - memory.buffer.byteLength / 2 ** 16);
    });
    await page.locator('#file').setInputFiles({ name: 'large.rle', mimeType: '', buffer: Buffer.alloc(30 << 20) });
    await expectRecovery(app, 'ran out of memory');
  });
});
