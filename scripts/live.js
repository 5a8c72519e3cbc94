// npm run test:live -- <address> <model> [model.gguf]
import { resolve } from 'node:path';
import { run } from './run.js';

const [address, model, gguf] = process.argv.slice(2);
if (!address || !model) {
  console.error('Usage: npm run test:live -- <address> <model> [model.gguf]');
  console.error('Set LIVE_KEY if the server needs a key. A GGUF file is also run in the browser, offline.');
  process.exit(2);
}
Object.assign(process.env, {
  LIVE_ADDRESS: address,
  LIVE_MODEL: model,
  LIVE_GGUF: gguf ? resolve(gguf) : '',
});
process.exit(run('playwright test -c tests/live.config.ts') ? 0 : 1);
