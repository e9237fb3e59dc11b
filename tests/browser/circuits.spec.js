// Tests parts that snap together, and building to a period.

import { expect, test } from './app.js';

test('a loop is built on the first board without typing a coordinate', async ({ blank: app, page }) => {
  const { at } = await app.grid();
  await app.click('Patterns');
  await page.getByRole('searchbox').fill('snark');
  await app.click('Stamp Snark');
  await page.mouse.click(...at(0, -5));
  await app.expectCounts(0, 49);
  await app.click('Find a spot');
  await app.expectText(/Joined: it (follows|feeds) the Snark/);
  await app.click('Place');
  await app.expectCounts(0, 98);
  await app.click('Patterns', 'Discover');
  await app.field('Generations in one cycle').fill('101');
  await app.click('Close the loop');
  await app.expectText('An oscillator of period 101: a loop of');
  await app.reload();
  await app.click('Identify');
  await app.expectText(/An oscillator of period 101: \d Snarks/);
});

test('a held glider snaps to the lane of a Snark as the pointer comes near', async ({ app, page }) => {
  await app.click('Patterns');
  await page.getByRole('searchbox').fill('snark');
  await app.click('Open Snark', 'Zoom out');
  const { at } = await app.grid();
  await app.click('Patterns');
  await page.getByRole('searchbox').fill('glider');
  await app.click('Stamp Glider');
  await page.mouse.move(...at(12, 14));
  await app.expectText('Reflected to the south-west by the Snark');
});

test('a gun is built, its period is tested, and a cell is gone to', async ({ app }) => {
  for (const [period, button, text] of [
    ['50', 'Build a gun', '50 is below its repeat time of 78'],
    ['365', 'Build a gun', 'A gun of period 365: a loop of'],
    ['365', 'Test the board', 'Period 365 holds.'],
    ['364', 'Test the board', 'Period 364 fails at generation 364'],
  ]) {
    await app.click('Patterns', 'Discover');
    await app.field('Generations in one cycle').fill(period);
    await app.click(button);
    await expect(app.page.getByText(text).first()).toBeVisible();
  }
  await app.board.press('G');
  await app.field('Its x and y').fill('4000, -26');
  await app.click('Show it');
  await expect(app.page.locator('#position')).toContainText(/4,?000.*26/);
});
