import js from '@eslint/js';
import globals from 'globals';

const inPages = [
  'examples/**/*.js',
  'bench/peerbench/src/site/{probe,todo}.js',
  'bench/peerbench/src/bare-cdp/page.js',
  'src/main/**/*.js',
  'src/test/resources/**/*.js',
];

export default [
  { ignores: ['target/', '.tools/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: inPages, languageOptions: { globals: globals.browser } },
  {
    files: ['bench/peerbench/src/**/*.js', 'src/test/resources/**/*.js'],
    // These scripts share what they put on `window`.
    languageOptions: { globals: { cues: false, document: false, refs: false, report: false, reportClick: false } },
  },
  { ignores: inPages, languageOptions: { globals: globals.node } },
];
