// Runs both suites even when the first fails, so that one run shows everything that is wrong.
import { run } from './run.js';

const unitPassed = run('npm run test:unit');
const browserPassed = run('npm run test:e2e');
process.exitCode = unitPassed && browserPassed ? 0 : 1;
