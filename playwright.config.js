import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { defineConfig } from '@playwright/test';

/**
 * The path of the browser that CHROMIUM names, or else of the first on the PATH. Playwright takes only a path.
 * @returns {string | undefined}
 */
function findChromium() {
  const chosen = process.env.CHROMIUM;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = chosen ? [chosen] : ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = names.flatMap((name) => folders.map((folder) => resolve(folder, name)));
  return paths.find(existsSync) ?? chosen;
}

export default defineConfig({
  testDir: 'tests/browser',
  outputDir: 'target/browser-tests',
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 10_000 },
  projects: [
    { name: 'server', testIgnore: 'site.spec.js' },
    { name: 'site', testIgnore: 'server.spec.js', use: { isStatic: true } },
  ],
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      executablePath: findChromium(),
      // Chromium cannot start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
});
