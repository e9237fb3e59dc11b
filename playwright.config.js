import { defineConfig } from '@playwright/test';
import { CHROMIUMS, findProgram } from './tests/browser/programs.js';

// The page's code is the same on both fronts, and CI has no time to try all of it twice. Those that lean on the
// player run on the static site, where it is WebAssembly.
const ON_SERVER = 'building|challenges|clipboard|editing|keeping|my-boards|phones|playing|quality|records|truth';
const ON_SITE = 'discovering|links|states|understanding';
const inCi = (names) => (process.env.CI ? [new RegExp(`(${names})\\.spec\\.js$`)] : []);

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
    { name: 'server', testIgnore: ['site.spec.js', 'viewer.spec.js', ...inCi(ON_SITE)] },
    { name: 'site', testIgnore: ['server.spec.js', ...inCi(ON_SERVER)], use: { isStatic: true } },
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
