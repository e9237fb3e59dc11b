// Tests foresight for a held piece, and the search of soups.

import { expect, test } from './app.js';
import { expectAccessible } from './axe.js';

test('foresight alone puts an eater where it stops the stream of a gun', async ({ app, page }) => {
  await app.click('Patterns', 'Open Gosper glider gun');
  await expect(app.population).toHaveText('36');
  await app.click('Zoom out');
  const { at } = await app.grid();
  await app.click('Patterns', 'Stamp Eater');
  await page.mouse.move(...at(20, 8));
  await app.expectText('Never touches anything');
  await app.press('j');
  await app.expectText('Absorbs the stream');
  await app.press('ArrowLeft');
  await app.expectText(/^Destroyed at generation \d+$/);
  await app.press('j');
  await app.expectText('Absorbs the stream');
  await page.mouse.click(...at(19, 9));
  await app.press('Escape', 'i');
  await expect(page.locator('#identity-text')).toContainText('oscillator of period 30');
});

test('a census fills, outlasts a reload, and opens the soup of a find', async ({ app, page }) => {
  await app.click('Patterns', 'Discover', /^Search soups/);
  await app.list('Symmetry').selectOption('D8_1');
  await app.field('Prefix').fill('<b>');
  await app.dialog.getByRole('button', { name: 'Search' }).click();
  const pulsar = app.dialog.getByRole('button', { name: /^pulsar/ });
  await expect(pulsar.locator('path')).toHaveAttribute('d', /^M/);
  await app.click('Pause');
  await expect(app.button('Go on')).toBeVisible();
  const totals = await app.dialog.getByText(/soups in B3/).textContent();

  await page.reload();
  await expect(app.generation).not.toBeEmpty();
  await app.click('Patterns', 'Discover', /^Search soups/);
  await app.expectText(totals);
  await expectAccessible(page, '#soup-form');
  const { contents } = await app.downloadBy('Download');
  const [soup] = JSON.parse(contents).objects.find(({ name }) => name === 'pulsar').samples;
  await pulsar.click();
  await expect(page.locator('#pattern-name')).toHaveText(`soup-D8_1:${soup}`);
  await expect(page.locator('#identity-text')).toContainText('pulsar');
});
