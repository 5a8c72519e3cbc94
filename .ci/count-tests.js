// Prints how many tests passed and how many did not, from the reports of the suites that `.ci/run` starts.
import { existsSync, readFileSync } from 'node:fs';

const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});

let passed = 0;
let failed = 0;
for (const suite of ['unit', 'gnu', 'documents', 'repositories', 'sync-logic']) {
  const { numPassedTests = 0, numTotalTests = 0 } = read(`test-results/${suite}.json`);
  passed += numPassedTests;
  failed += numTotalTests - numPassedTests;
}
for (const suite of [
  'browser',
  'scripts',
  'documents-browser',
  'apps',
  'repositories-browser',
  'sync',
  'example',
  'firefox',
  'webkit',
]) {
  const {
    expected = 0,
    unexpected = 0,
    flaky = 0,
    skipped = 0,
  } = read(`test-results/${suite}.json`).stats ?? {};
  passed += expected;
  failed += unexpected + flaky + skipped;
}

console.log(`${passed} ${failed}`);
