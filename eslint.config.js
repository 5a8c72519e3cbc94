import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = ['tests/**', '**/*.{test,spec}.ts'];
const STORE_ONLY = 'Only src/lib/store uses the database. Call one of its operations, or add one there.';

export default defineConfig(
  globalIgnores(['.svelte-kit', 'build', 'test-results', 'playwright-report', 'tests/fixtures']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  svelte.configs.prettier,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-warning-comments': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      // Model output is untrusted. An audited use turns this off for its line and says why it is safe.
      'svelte/no-at-html-tags': 'error',
      // Links are plain `#/…`: Kit's resolve() drops the slash before the hash under a sub-path.
      'svelte/no-navigation-without-resolve': 'off',
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // The type checker does this, and knows the DOM's types too.
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['src/**/*.{ts,tsx,svelte}'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'max-lines': ['error', 400],
    },
  },
  {
    files: ['src/**/*.{ts,tsx,svelte}'],
    // The search index is a Dexie database of its own.
    ignores: [...TESTS, 'src/lib/store/**', 'src/lib/search/index-database.ts'],
    rules: {
      // This also catches `const { db } = store` and a parameter `{ db }: Store`.
      'no-restricted-properties': ['error', { property: 'db', message: STORE_ONLY }],
      'no-restricted-imports': [
        'error',
        {
          paths: [{ name: 'dexie', message: STORE_ONLY }],
          patterns: [{ group: ['**/store/database'], importNames: ['Database'], message: STORE_ONLY }],
        },
      ],
    },
  },
  { files: ['src/**/*.svelte'], rules: { 'max-lines': ['error', 200] } },
  {
    files: TESTS,
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'off',
      // Playwright reads a fixture's needs from its first parameter, which may be `{}`.
      'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }],
      'no-restricted-properties': [
        'error',
        { property: 'waitForTimeout', message: 'Wait for a condition instead.' },
        ...['test', 'it', 'describe'].flatMap((object) =>
          ['only', 'skip'].map((property) => ({ object, property })),
        ),
      ],
    },
  },
);
