// npm run eval -- <address> <model> [job ...]
import { run } from './run.js';

const [address, model, ...jobs] = process.argv.slice(2);
if (!address || !URL.canParse(address) || !model) {
  console.error('Usage: npm run eval -- <address> <model> [job ...]');
  console.error('For example: npm run eval -- http://localhost:11434/v1 qwen3 edit-line sum-csv');
  console.error('Set EVAL_KEY if the server needs a key.');
  process.exit(2);
}
Object.assign(process.env, { EVAL_ADDRESS: address, EVAL_MODEL: model, EVAL_JOBS: jobs.join(' ') });
process.exit(run('playwright test -c tests/eval.config.ts') ? 0 : 1);
