import js from '@eslint/js';
import globals from 'globals';

const inPages = ['examples/**/*.js', 'src/main/**/*.js', 'src/test/resources/**/*.js'];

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
  { ignores: inPages, languageOptions: { globals: globals.node } },
];
