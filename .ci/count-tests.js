// Prints how many tests passed and how many did not, from the reports of the suites that `.ci/run` starts.
// Each test that did not pass is named on standard error, so that the end of a long log shows it.
import { existsSync, readFileSync } from 'node:fs';

const VITEST_SUITES = ['unit', 'gnu', 'documents', 'repositories', 'sync-logic'];
const PLAYWRIGHT_SUITES = [
  'browser',
  'scripts',
  'documents-browser',
  'apps',
  'repositories-browser',
  'sync',
  'example',
  'firefox',
  'webkit',
];
const ERROR_LINES = 12;

function read(suite) {
  const path = `test-results/${suite}.json`;
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

function vitestResults({ testResults = [] }) {
  return testResults.flatMap(({ name: file, assertionResults }) =>
    assertionResults.map(({ fullName, status, failureMessages }) => ({
      name: `${file} › ${fullName}`,
      passed: status === 'passed',
      error: failureMessages?.[0],
    })),
  );
}

function playwrightResults({ suites = [], specs = [] }) {
  const own = specs.flatMap(({ file, title, tests }) =>
    tests.map(({ status, results }) => ({
      name: `${file} › ${title}`,
      passed: status === 'expected',
      error: results[0]?.errors.map(({ message }) => message).join('\n'),
    })),
  );
  return [...own, ...suites.flatMap(playwrightResults)];
}

const results = [
  ...VITEST_SUITES.map(read).flatMap(vitestResults),
  ...PLAYWRIGHT_SUITES.map(read).flatMap(playwrightResults),
];
const failures = results.filter(({ passed }) => !passed);
for (const { name, error = '' } of failures)
  console.error(`\nDid not pass: ${name}\n${error.split('\n').slice(0, ERROR_LINES).join('\n')}`);
console.log(`${results.length - failures.length} ${failures.length}`);
