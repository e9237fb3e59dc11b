// Tests finding a parent, hiding a message and filling a selection to order.

import { CLIPBOARD, GLIDER, expect, test } from './app.js';
import { expectAccessible } from './axe.js';

test.use({ permissions: CLIPBOARD });

test('Back goes on before the start of a round', async ({ app }) => {
  await app.paste('x = 3, y = 3\n3o$obo$obo!');
  await app.click('Back', 'Find a parent');
  await app.expectText(/^Here is a parent/);
  await app.click('Find a parent');
  await app.expectText(/^Here is a parent/);
  await app.click('Step', 'Step');
  await app.expectCounts(2, 7);
  expect(await app.rle()).toContain('3o$obo$obo!');
});

test('a message travels by link, and shows in its generation', async ({ app, page }) => {
  await app.click('Patterns', 'Discover');
  await expect(app.button('Find an oscillator')).toBeHidden();
  await expectAccessible(page, '#discover');
  await app.field('Words for the cells to become').fill('Hi €');
  await app.click('Hide it');
  await expect(app.alert).toContainText('The font has no');
  await app.field('Words for the cells to become').fill('hi');
  await app.click('Hide it');
  await app.expectText(/^These cells become your message/);
  await app.click('Share');
  await app.expectText(/^Link copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await app.click('Clear');
  await page.goto(link);
  await expect(page.locator('#pattern-name')).toHaveText('A hidden message');
  await app.click('Start');
  await app.expectCounts(3, 21);
  expect(await app.rle()).toContain('o2bob3o$o2bo2bo$4o2bo$o2bo2bo$o2bob3o!');
});

test('a selection is filled with a held piece, and Stop ends a long search', async ({ app, page }) => {
  await app.paste(GLIDER);
  await app.click('Select');
  const { at } = await app.grid();
  await page.mouse.move(...at(-6, -6));
  await page.mouse.down();
  await page.mouse.move(...at(5, 5));
  await page.mouse.up();
  await app.press('D');
  await app.field('Period of the oscillator').fill('19');
  await app.click('Find an oscillator');
  await expect(page.locator('#task')).toContainText('Looking for an oscillator');
  await app.click('Stop');
  await expect(page.locator('#task')).toBeHidden();
  await app.press('D');
  await app.field('Period of the oscillator').fill('3');
  await app.click('Find an oscillator', 'Place', 'Identify');
  await expect(page.locator('#identity-text')).toContainText('period 3');
});
