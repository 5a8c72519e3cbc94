// Prints how many tests passed and how many did not, from the reports of the last `npm test`.
import { existsSync, readFileSync } from 'node:fs';

const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});

const { numPassedTests = 0, numTotalTests = 0 } = read('test-results/unit.json');
const {
  expected = 0,
  unexpected = 0,
  flaky = 0,
  skipped = 0,
} = read('test-results/browser.json').stats ?? {};

console.log(`${numPassedTests + expected} ${numTotalTests - numPassedTests + unexpected + flaky + skipped}`);
