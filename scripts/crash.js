// npm run test:crash -- [kills]
import { run } from './run.js';

const [kills = '50'] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(kills)) {
  console.error('Usage: npm run test:crash -- [number of kills]');
  process.exit(2);
}
process.env.CRASH_KILLS = kills;
process.exit(run('playwright test -c tests/crash.config.ts') ? 0 : 1);
