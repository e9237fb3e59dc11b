// Tests the built-in challenges.

import { App, expect, test } from './app.js';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('a challenge is missed, hinted at and solved, and stays solved', async ({ app, page }) => {
  const note = page.getByRole('region', { name: 'Challenge' }).getByRole('status');
  await app.click('Learn', 'Begin: Blinks');
  await app.expectCounts(0, 0);
  await app.click('Hint');
  await expect(note).toContainText('Try a straight line');
  const { at } = await app.grid();
  await app.drag(at(-1, 0), at(0, 0));
  await app.click('Check');
  await expect(note).toHaveText('Not yet. It dies out after 1 generation.');
  await page.mouse.click(...at(1, 0));
  await expect(note).toBeEmpty();
  await app.reload();
  await app.click('Check');
  await expect(note).toContainText('Solved! It repeats in place every 2 generations.');
  await app.click('Next');
  await app.expectText('Fades away.');

  const later = await app.newTab();
  await later.click('Learn');
  await later.expectText('1 of 8 solved');
  await expect(later.dialog.getByRole('listitem').filter({ hasText: 'Solved' })).toContainText('Blinks');
});

test('progress as it was first stored still counts', async ({ app, page }) => {
  await page.evaluate(() => localStorage.setItem('gol.solved.gun', '1'));
  await app.click('Learn');
  await expect(app.dialog.getByRole('listitem').filter({ hasText: 'Solved' })).toContainText('Stop the stream');
});

test('a solution can be watched, but does not count', async ({ app }) => {
  await app.click('Learn', 'Begin: Stop the stream', 'Solution');
  await app.expectCounts(0, 43);
  await app.click('Check');
  await app.expectText('Now make one yourself.');
  await app.click('Restart');
  await app.expectCounts(0, 36);
  await app.click('Learn');
  await app.expectText('0 of 8 solved');
});

test('a challenge is shown only over its own board', async ({ app }) => {
  await app.click('Learn', 'Begin: Leave no trace', 'Patterns', 'Open Block');
  await expect(app.button('Check')).toBeHidden();
  await app.click('Undo');
  await expect(app.button('Check')).toBeVisible();
  await app.click('Learn', 'Begin: Travels', 'Randomize');
  await expect(app.population).not.toHaveText('0');
  await expect(app.button('Check')).toBeVisible();
});

test('a link sets a challenge, and a wrong one is reported', async ({ app, page, context, baseURL }) => {
  await app.click('Learn', 'Link to: Leave no trace');
  await app.expectText('Link copied.');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(`${baseURL}#challenge=crash`);
  const student = new App(await context.newPage());
  await student.page.goto(`${link}.`);
  await student.expectText("Put something in this glider's way");
  await student.expectCounts(0, 5);
  await student.page.goto('./#challenge=crush');
  await expect(student.alert).toHaveText('There is no challenge "crush"');
});
