// Tests rules of more than two states.

import { expect, test } from './app.js';

const SWAP =
  '@RULE Swap\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\nvar a={0,1,2}\nvar b=a\n' +
  '1,a,b,2\n2,a,b,1\n@COLORS\n2 10 200 30\n@NAMES\n2 <b>Green</b>\n';

test('the picker comes with the states, and draws in the colours of the rule', async ({ blank: app, page }) => {
  const picker = page.getByRole('radiogroup', { name: 'Draw in' });
  await expect(picker).toBeHidden();
  await app.inSettings(() => app.list('Preset').selectOption('WireWorld'));
  await picker.getByRole('radio', { name: 'Wire' }).check();
  const { at } = await app.grid();
  await app.drag(at(0, 0), at(4, 0));
  await app.press('k');
  await expect(picker.getByRole('radio', { name: 'Electron head' })).toBeChecked();
  await app.drag(at(0, 0), at(0, 0));
  await expect.poll(() => app.colourAt(at(3, 0))).toBe('rgb(230, 130, 30)');
  await app.click('Step');
  await app.expectCells('BA3C!');
});

test('a Life board shows where it has been', async ({ glider: app }) => {
  await app.inSettings(() => app.field('Show where it has been (History)').check());
  await app.goTo(4);
  await app.expectCounts(4, 5);
  expect(await app.rle()).toMatch(/rule = LifeHistory\n.*B/);
  await app.board.press('H');
  await app.expectCells('bo$2bo$3o!');
});

test('a pattern dropped with its rule file keeps it through a reload', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((rule) => {
    const data = new DataTransfer();
    data.items.add(new File(['x = 3, y = 1, rule = Swap\n2AB!'], 'three.rle'));
    data.items.add(new File([rule], 'Swap.rule'));
    return data;
  }, SWAP);
  await page.getByRole('heading', { level: 1 }).dispatchEvent('drop', { dataTransfer });
  await app.expectText('<b>Green</b>');
  await app.reload();
  await app.click('Step');
  expect(await app.rle()).toContain('rule = Swap\n2BA!\n@RULE Swap');
});
