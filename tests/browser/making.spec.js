// Tests "How to make it", and asking for a catalyst.

import { expect, test } from './app.js';

test('Identify offers a recipe, which plays until the object is made', async ({ app, page }) => {
  await app.click('Patterns');
  await page.getByRole('searchbox').fill('eater');
  await app.click('Open Eater', 'Identify', 'How to make it');
  await expect(page.locator('#undo-offer-text')).toContainText('2 gliders make an eater');
  await expect(page.locator('#population')).toHaveText('7');

  await app.click('Patterns');
  await page.getByRole('searchbox').fill('loafer');
  await app.click('Open Loafer', 'Identify');
  await app.expectText('A spaceship of period 7');
  await expect(page.getByRole('button', { name: 'How to make it' })).toBeHidden();
});

test('a selected Herschel gets a block that tames it', async ({ app, page }) => {
  await app.click('Patterns');
  await page.getByRole('searchbox').fill('herschel');
  await app.click('Open Herschel');
  await app.click('Select', 'Select all', 'Patterns', 'Discover');
  await page.getByRole('button', { name: 'Find a catalyst' }).click();
  await app.expectText('it makes the selected cells leave nothing.');
  await app.click('Place');
  await app.expectCounts(0, 11);
});
