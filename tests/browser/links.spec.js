// Tests sharing a board as a link, and opening links.

import { readFileSync } from 'node:fs';
import { App, PHONE, expect, test } from './app.js';

/** A link that the first release made, to a glider at generation 4. Every later release must open it. */
const SAMPLE = readFileSync(new URL('../samples/link-v1.txt', import.meta.url), 'utf8').trim();
const FRAGMENT = new URL(SAMPLE).hash;

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the gun at generation 300 comes back from its link in a fresh browser', async ({ app, page, browser }) => {
    await app.click('Patterns', 'Open Gosper glider gun');
    await app.expectCounts(0, 36);
    await app.goTo(300);
    await app.expectCounts(300, 86);
    await app.click('Fit');
    await app.click('Share');
    await app.expectText('Link copied.');
    const link = await page.evaluate(() => navigator.clipboard.readText());

    const fresh = await browser.newContext(PHONE);
    const other = new App(await fresh.newPage());
    await other.page.goto(link);
    await other.expectCounts(300, 86);
    expect(await other.rle()).toBe(await app.rle());
    const picture = ({ board }) => board.evaluate((canvas) => canvas.toDataURL());
    expect((await picture(other)) === (await picture(app)), 'the same view').toBe(true);
    await fresh.close();
  });
});

test('a link leaves the stored drawing alone, and offers it', async ({ blank: app, context }) => {
  await app.paste('3o!');
  await app.expectCounts(0, 3);
  await app.saved();
  const linked = new App(await context.newPage());
  await linked.page.goto(`./${FRAGMENT}`);
  await linked.expectCounts(4, 5);
  await linked.page.reload();
  await linked.expectCounts(4, 5);
  await (await App.open(await context.newPage())).expectCounts(0, 3);
  await linked.click('Restore my last drawing');
  await linked.expectCounts(0, 3);
});

test('a link opens in a page that is already there, and a reload keeps what is done to it', async ({
  drawn: app,
  page,
  baseURL,
}) => {
  await page.goto(`./${FRAGMENT}`);
  await app.expectCounts(4, 5);
  await app.click('Step');
  await app.expectCounts(5, 5);
  await app.saved();
  await expect(page).toHaveURL(baseURL);
  await page.reload();
  await app.expectCounts(5, 5);
  await app.click('My boards', 'Open Drawing');
  await app.expectCounts(0, 7);
});

test('a drawing can be had back after links were played in tabs that are gone', async ({ drawn: app, context }) => {
  await app.saved();
  for (let links = 0; links < 2; links++) {
    const linked = new App(await context.newPage());
    await linked.page.goto(`./${FRAGMENT}`);
    await linked.expectCounts(4, 5);
    await linked.click('Step');
    await linked.expectCounts(5, 5);
    await linked.saved();
    await linked.page.close();
  }
  const later = await App.open(await context.newPage());
  await later.click('Step');
  await later.expectCounts(6, 5);
  await later.expectBoards('7 cells');
});

test('a pasted link opens, and is kept', async ({ app, page }) => {
  await app.paste(SAMPLE);
  await app.expectCounts(4, 5);
  await app.saved();
  await page.reload();
  await app.expectCounts(4, 5);
});

test('a cut link is reported, and the drawing stays', async ({ glider: app, context }) => {
  await app.saved();
  const linked = new App(await context.newPage());
  await linked.page.goto(`./${FRAGMENT.slice(0, -10)}`);
  await linked.expectCounts(0, 5);
  await expect(linked.alert).toContainText('The link is cut short or damaged');
});

test('a board too large for a link is offered as a file', async ({ app, page }) => {
  await app.paste('x = 1, y = 1, rule = B3/S23:T600,600\no!');
  await app.click('Randomize', 'Share');
  await app.expectText('too large for a link');
  const download = page.waitForEvent('download');
  await app.click('Download it');
  expect((await download).suggestedFilename()).toBe('pattern.rle');
});

test('a link opens with the spaces and punctuation of the sentence that held it', async ({ page }) => {
  await page.goto(`./${FRAGMENT}).” `);
  await new App(page).expectCounts(4, 5);
});

test("the browser's Back and Forward go to the boards that were there", async ({ app, page }) => {
  const random = await app.population.textContent();
  await page.goto(`./${FRAGMENT}`);
  await app.expectCounts(4, 5);
  await app.click('Step');
  await app.expectCounts(5, 5);
  await page.goto('./#challenge=gun');
  await app.expectCounts(0, 36);
  await page.goBack();
  await app.expectCounts(5, 5);
  await expect(app.button('Check')).toBeHidden();
  await app.reload();
  await page.goBack();
  await app.expectCounts(0, random);
  await page.goForward();
  await app.expectCounts(5, 5);
  await page.goForward();
  await app.expectCounts(0, 36);
  await expect(app.button('Check')).toBeVisible();
});
