// Configures the browser tests, which run in Chromium against both `gol serve` and the static site.

import { defineConfig } from '@playwright/test';
import { CHROMIUMS, findProgram } from './tests/browser/programs.js';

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
    { name: 'server', testIgnore: ['site.spec.js', 'viewer.spec.js'] },
    { name: 'site', testIgnore: ['server.spec.js'], use: { isStatic: true } },
  ],
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      // The tests take half as long again in the whole browser as in the shell.
      executablePath: findProgram(process.env.CHROMIUM, ['chromium-headless-shell', ...CHROMIUMS]),
      // Chromium cannot start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
});
