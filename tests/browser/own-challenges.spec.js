// Tests that a teacher can set a challenge by a link, and get the answer as another link.

import { CLIPBOARD, expect, test } from './app.js';
import { expectAccessible } from './axe.js';

test.use({ permissions: CLIPBOARD });

test('a challenge travels to a pupil, and the answer back to be checked again', async ({ app, page }) => {
  await app.paste('#CXRLE Pos=0,0\nx = 3, y = 1\n3o!');
  await app.click('Learn', 'Set a challenge');
  await app.list('Goal').selectOption('becomes');
  await page.getByLabel('Pattern to become: a name').fill('behive');
  await app.click('Get the link');
  await expect(app.alert).toContainText('did you mean');
  await page.getByLabel('Pattern to become: a name').fill('beehive');
  await app.field('Most cells that pupils may add').fill('1');
  await app.field('A few words to them').fill('<b>Think</b> of bees');
  await expectAccessible(page, 'dialog[open]');
  const task = await app.linkBy('Get the link');

  const pupil = await app.elsewhere(task);
  await pupil.expectText('Add up to 1 cell so that the whole turns into the pattern shown (Beehive). “<b>Think</b> of');
  const { at } = await pupil.grid();
  await pupil.drag(at(3, 0), at(4, 0));
  await pupil.click('Check');
  await pupil.expectText('Not yet. It has 2 cells of its own, and may have only 1.');
  await expectAccessible(pupil.page);
  const wrong = await pupil.linkBy('Hand in');
  await pupil.click('Clear');
  await pupil.expectText("The challenge's own cells stay.");
  await pupil.page.mouse.click(...at(3, 0));
  await pupil.click('Step', 'Step');
  await pupil.reload();
  await pupil.click('Check');
  await pupil.expectText('Solved! It turns into that pattern after 2 generations.');
  const right = await pupil.linkBy('Hand in');

  await page.goto(wrong);
  await app.expectText('This answer does not work. It has 2 cells');
  await page.goto(right);
  await app.expectText('This answer works. It turns into that pattern after 2 generations.');
  await app.expectText('Add up to 1 cell');
  await app.expectCells('4o!');
});

test('the random first board is not given unasked, and Undo does not lead a pupil to it', async ({ app }) => {
  await app.click('Learn', 'Set a challenge');
  const pupil = await app.elsewhere(await app.linkBy('Get the link'));
  await pupil.expectText('Draw something that never changes.');
  await pupil.expectCounts(0, 0);
  await expect(pupil.button('Undo')).toHaveAttribute('aria-disabled', 'true');
});

test('a teacher tries a challenge on an empty board first, and can go back', async ({ drawn: app, page }) => {
  await app.click('Learn', 'Set a challenge');
  await app.list('Goal').selectOption('period');
  await page.getByLabel('Give pupils the 7 cells').uncheck();
  await app.click('Try it myself');
  await app.expectText('Draw something that repeats in place every 2 generations.');
  await app.expectCounts(0, 0);
  await app.click('Undo');
  await app.expectCounts(0, 7);
  await expect(app.button('Check')).toBeHidden();
});
