// Rewrites the bundled model catalogue from the data in an unpacked copy of pi-ai (MIT, Mario Zechner):
//   npm pack @earendil-works/pi-ai && tar xzf earendil-works-pi-ai-*.tgz && npm run catalogue -- package
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const OUTPUT = 'src/lib/models/catalogue.json';
const FILE_BY_PRESET = {
  openai: 'openai',
  anthropic: 'anthropic',
  gemini: 'google',
  deepseek: 'deepseek',
  groq: 'groq',
  mistral: 'mistral',
  xai: 'xai',
};
const USUAL_LEVELS = ['low', 'medium', 'high'];
const LEVELS = ['off', 'minimal', ...USUAL_LEVELS, 'xhigh', 'max'];

/** @typedef {{ input: number, output: number, cacheRead: number, cacheWrite: number }} Cost */

/**
 * @typedef {object} Source
 * @property {string} type
 * @property {string} id
 * @property {string} name
 * @property {number} contextWindow
 * @property {number} maxTokens
 * @property {string[]} input
 * @property {boolean} reasoning
 * @property {Cost & { tiers?: (Cost & { inputTokensAbove: number })[] }} cost
 * @property {Record<string, string | null>} [thinkingLevelMap] Null marks a level that the model lacks.
 */

/** @param {Cost} cost */
function toRates({ input, output, cacheRead, cacheWrite }) {
  return { input, output, cachedInput: cacheRead || undefined, cacheWrite: cacheWrite || undefined };
}

/** @param {Source} model */
function toInfo({ id, name, contextWindow, maxTokens, input, reasoning, cost, thinkingLevelMap: map = {} }) {
  const levels = LEVELS.filter((level) => (level in map ? map[level] : USUAL_LEVELS.includes(level)));
  const tiers = cost.tiers?.map((tier) => ({ above: tier.inputTokensAbove, ...toRates(tier) }));
  return {
    id,
    name,
    contextWindow,
    maxOutput: maxTokens,
    price: cost.input ? { ...toRates(cost), tiers: tiers?.sort((a, b) => a.above - b.above) } : undefined,
    vision: input.includes('image'),
    tools: true,
    efforts: reasoning ? levels.map((level) => (level === 'off' ? 'none' : level)) : undefined,
  };
}

const sections = Object.entries(FILE_BY_PRESET).map(([preset, file]) => {
  /** @type {Record<string, Record<string, Source>>} */
  const byApi = JSON.parse(
    readFileSync(join(process.argv[2] ?? '.', `dist/providers/data/${file}.json`), 'utf8'),
  );
  const models = Object.values(byApi)
    .flatMap((api) => Object.values(api))
    .filter(({ type }) => type === 'chat');
  return `"${preset}": [\n${models.map((model) => JSON.stringify(toInfo(model))).join(',\n')}\n]`;
});
writeFileSync(OUTPUT, `{\n${sections.join(',\n')}\n}\n`);
