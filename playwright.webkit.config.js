// Configures the run of the main journeys in WebKit.

import { defineConfig } from '@playwright/test';
import usual from './playwright.config.js';

export default defineConfig({
  ...usual,
  outputDir: 'target/webkit-tests',
  testMatch: 'other-browsers.spec.js',
  use: { isWebKit: true },
});
