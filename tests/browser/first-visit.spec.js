// Tests what a newcomer meets first.

import { expect, test } from './app.js';
import { expectAccessible } from './axe.js';

test('a line says what this is and what to press, until something is pressed', async ({ app, page }) => {
  const line = page.getByText('Press Start to watch');
  await page.reload();
  await expect(line).toBeVisible();
  await expectAccessible(page);
  await app.click('Start');
  await expect(line).toBeHidden();
  await app.click('Stop');
  await app.reload();
  await expect(line).toBeHidden();
});

test('Patterns opens on a dozen favourites, and a search is of all', async ({ app, page }) => {
  const favourites = page.locator('#favourites h3');
  await app.click('Patterns');
  await expect(favourites).toHaveCount(12);
  await expect(app.dialog.getByRole('listitem').first()).toContainText('Glider');
  await app.field('Search patterns').fill('pulsar');
  await expect(favourites).toHaveCount(0);
  await expect(app.button('Open Pulsar')).toBeVisible();
});

test('Identify leads with its sentence beside the board, and explains each figure on request', async ({
  app,
  page,
}) => {
  await app.click('Patterns', 'Open Pulsar', 'Identify');
  await expect(page.locator('#identity')).toContainText('An oscillator of period 3');
  await expect(page.getByText('Heat')).toBeHidden();
  const [board, card] = await Promise.all([app.board, page.locator('#identity')].map((box) => box.boundingBox()));
  expect(board.y + board.height).toBeLessThanOrEqual(card.y);
  await app.click('Figures');
  await expect(app.dialog).toContainText('Heat42.67How many cells are born or die in a generation');
  await expectAccessible(page, 'dialog[open]');
});

test('the click that ends an answer changes one cell, though the board grows under it', async ({
  glider: app,
  page,
}) => {
  await app.click('Identify');
  await expect(app.button('Figures')).toBeVisible();
  await page.mouse.move(...(await app.grid()).at(4, 4));
  await page.mouse.down();
  await expect(app.button('Figures')).toBeHidden();
  await page.mouse.up();
  await app.expectCells('bo$2bo$3o3$5bo!');
});
