// Configures ESLint for the page, the static site, the browser tests and the benchmarks.

import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  {
    files: ['web/**', 'site/**'],
    rules: {
      // Names and comments come from strangers' files, and must never be parsed as HTML.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  { ignores: ['web/**', 'site/**'], languageOptions: { globals: globals.node } },
];
