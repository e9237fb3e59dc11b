// Checks a page's accessibility with axe.

import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** @param {import('@playwright/test').Page} page */
export async function expectAccessible(page, within = 'html') {
  // No frame shows anything, so axe needs no second page to merge their results in.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(within).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
}
