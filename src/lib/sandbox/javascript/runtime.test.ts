import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { runScript } from '../../../../tests/support/bash';
import { createNode } from '../../../../tests/support/node';
import { findSourceLocations } from '../../workspace/scripts/output-text';
import { MemoryBudget } from '../memory';
import type { FileTree, Script } from '../runtime';
import type { JavaScriptOptions } from './runtime';

vi.setConfig({ testTimeout: 60_000 });

const FIXTURES = 'tests/fixtures/node';

const asText = (files: FileTree) =>
  Object.fromEntries([...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString('latin1')]));

function runForReal(script: string) {
  const cwd = mkdtempSync(join(tmpdir(), 'easel-node-'));
  const env = { PATH: `${dirname(process.execPath)}:${process.env.PATH}`, LC_ALL: 'C.UTF-8' };
  const { stdout, status } = spawnSync('bash', ['-c', script], { cwd, env, encoding: 'utf8' });
  const paths = readdirSync(cwd, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(cwd, path)).isFile(),
  );
  const files = asText(new Map(paths.map((path) => [path, new Uint8Array(readFileSync(join(cwd, path)))])));
  rmSync(cwd, { recursive: true });
  return { stdout, exitCode: status, files };
}

/** Runs the first of the files. */
async function run(
  sources: Record<string, string>,
  {
    typed = [],
    script,
    ...options
  }: { typed?: string[]; script?: Partial<Script> } & Partial<JavaScriptOptions> = {},
) {
  const [path, code] = Object.entries(sources)[0]!;
  const files = new Map(
    Object.entries(sources).map(([name, text]) => [name, new TextEncoder().encode(text)]),
  );
  const output = { stdout: '', stderr: '' };
  const result = await createNode(options).run(
    { path, code, files, ...script },
    {
      write: (stream, text) => void (output[stream] += text),
      readLine: async () => ((output.stdout += '<read>'), typed.shift() ?? null),
    },
  );
  const places = findSourceLocations(output.stderr).map((each) => `${each.path}:${each.line}`);
  return { ...result, ...output, places };
}

describe('scripts give the output, status and files that Node gives', () => {
  it.each(readdirSync(FIXTURES))('%s', async (name) => {
    const script = readFileSync(`${FIXTURES}/${name}`, 'utf8');
    const { stdout, stderr, exitCode, files } = await runScript(script, { node: createNode() });
    expect({ stdout, exitCode, files: asText(files) }, stderr).toEqual(runForReal(script));
  });
});

describe('TypeScript', () => {
  it('runs with imports of either kind', async () => {
    const { stdout, stderr } = await run({
      'main.ts': `import { Stack, type Item } from './stack.js';
        import { Unused } from './types';
        enum Colour { Red, Green }
        const stack = new Stack<Item>([{ n: 1 }]);
        console.log(stack.items, Colour[1], require('./old').half(4), await Promise.resolve(1 as Unused));`,
      'stack.ts':
        'export interface Item { n: number }\nexport class Stack<T> { constructor(public items: T[]) {} }',
      'old.ts': 'exports.half = (n: number): number => n / 2;',
    });
    expect(stdout, stderr).toBe('[ { n: 1 } ] Green 2 1\n');
  });

  it('is not loaded for JavaScript', async () => {
    const compile = vi.fn();
    await run({ 'a.js': 'require("./b")', 'b.js': '', 'c.ts': '' }, { compile });
    expect(compile).not.toHaveBeenCalled();
  });
});

it.each([
  [
    { 'a.js': '\nrequire("./my lib/b").f()', 'my lib/b.js': 'exports.f = () => {\n\n null.x }' },
    'TypeError',
    ['my lib/b.js:3', 'a.js:2'],
  ],
  [
    {
      'a.mjs': 'import {\n a\n} from "./b.js";\nawait a();',
      'b.js': 'export async function a() {\n await 0;\n throw new Error("x") }',
    },
    'Error: x',
    ['b.js:3', 'a.mjs:4'],
  ],
  [
    {
      'a.ts':
        'interface A {\n a: 1\n}\n\n// Note\nconst f = (a: A): never => {\n throw new RangeError("x") };\nf({ a: 1 })',
    },
    'RangeError',
    ['a.ts:7', 'a.ts:8'],
  ],
  [{ 'a.ts': 'type A = 1;\n\nconst a: = 1' }, 'SyntaxError', ['a.ts:3']],
  [{ 'a.js': 'import "./b.js"', 'b.js': 'export const a = 1;\nconst b = (;' }, 'SyntaxError', ['b.js:2']],
  [{ 'a.js': 'const fs = require("fs");\nfs.promises.readFile("no")' }, 'ENOENT', ['a.js:2']],
  [
    { 'a.js': '\nimport express from "express"' },
    /Cannot find package 'express'.*lodash.*readline/,
    ['a.js:2'],
  ],
  [{ 'a.js': 'require("child_process")' }, /node:child_process is not supported.*fs\/promises/, ['a.js:1']],
  [{ 'a.js': 'require("fs").watch(".")' }, /fs\.watch is not supported.*readFileSync/, ['a.js:1']],
  [
    { 'a.js': '\nimport { createHash } from "node:crypto"' },
    /crypto\.createHash is not supported/,
    ['a.js:2'],
  ],
  [{ 'a.js': 'require("fs").cpSync("a.js", "b", { filter() {} })' }, /option "filter" of fs\.cp/, ['a.js:1']],
  [{ 'a.js': 'require("./notes.txt")', 'notes.txt': '1' }, 'Cannot import notes.txt', ['a.js:1']],
])('names the cause and the lines of an error in %j', async (files, cause, lines) => {
  const { stderr, exitCode, places } = await run(files);
  expect(stderr).toMatch(cause);
  expect({ exitCode, places }).toEqual({ exitCode: 1, places: lines });
});

describe('the console', () => {
  const QUESTIONS = `const rl = require('readline/promises').createInterface({ input: process.stdin, output: process.stdout });
    const a = await rl.question('A? ');
    await new Promise((done) => setTimeout(done, 5));
    console.log(a, await rl.question('B? '));
    rl.close();`;

  it('is asked for a line only when the script wants one', async () => {
    expect((await run({ 'a.js': QUESTIONS }, { typed: ['1', ''] })).stdout).toBe('A? <read>B? <read>1 \n');
  });

  it('answers each question from input that is given all at once', async () => {
    const script = { input: new TextEncoder().encode('1\n2\n') };
    expect((await run({ 'a.js': QUESTIONS }, { script })).stdout).toBe('A? B? 1 2\n');
  });

  it('gives all of its input to readFileSync, and nothing happens twice', async () => {
    const code = `const fs = require('fs'); console.log('Type:'); fs.appendFileSync('log', 'x');
      try { console.log([fs.readFileSync(0, 'utf8')]) } catch { console.log('caught') }`;
    const { stdout, files } = await run({ 'a.js': code }, { typed: ['a', 'b'] });
    expect([stdout, asText(files).log]).toEqual(["Type:\n<read><read><read>[ 'a\\nb\\n' ]\n", 'x']);
  });

  it('keeps the random values and times that a script took before readFileSync', async () => {
    const code = `const fs = require('fs');
      const taken = JSON.stringify([Math.random(), Date.now(), new Date(), performance.now(), process.hrtime(),
        crypto.randomUUID(), require('crypto').randomBytes(4)]);
      for (let n = 0; n < 1000; n++) fs.appendFileSync('log', 'x');
      fs.writeSync(1, taken + Math.random() + ' é');
      console.error('.'.repeat(2 ** 21));
      const start = performance.now();
      fs.readFileSync(0);
      fs.writeFileSync('taken', taken);
      console.log(performance.now() > start, new Date(0), new Date().constructor === Date);`;
    const { stdout, stderr, files } = await run({ 'a.js': code }, { typed: ['a'] });
    const { taken = '', log = '' } = asText(files);
    expect(stdout.replace(taken, '')).toMatch(/^[\d.e-]+ é<read><read>true 1970-01-01T00:00:00.000Z true\n$/);
    expect([stderr.length, log.length]).toEqual([2 ** 21 + 1, 1000]);
  });

  it.each([
    ['prints something else', 'console.log(URL.createObjectURL(new Blob([])))'],
    ['took too many random values', 'for (let n = 0; n < 2e6; n++) Math.random()'],
    ['has read a line', 'await new Promise((done) => process.stdin.once("data", done))'],
  ])('refuses readFileSync in a script that %s', async (_, before) => {
    const code = `${before}; require('fs').readFileSync(0); console.log('after')`;
    const { stdout, stderr, exitCode } = await run({ 'a.js': code }, { typed: ['a'] });
    expect([exitCode, stdout.includes('after')]).toEqual([1, false]);
    expect(stderr).toContain('use node:readline');
  });

  it('refuses readFileSync where a request would be sent twice', async () => {
    const fetch = vi.fn(async () => new Response('ok'));
    const code = `await fetch('http://127.0.0.1/'); require('fs').readFileSync(0)`;
    expect((await run({ 'a.js': code }, { fetch })).stderr).toContain('use node:readline');
    expect(fetch).toHaveBeenCalledOnce();
  });
});

it('prints what a response and its headers hold', async () => {
  const { stdout } = await run({
    'a.js': `console.log(new Response(null, { status: 404, headers: { a: '1' } }))`,
  });
  expect(stdout).toMatch(/^Response {\s+status: 404,[^]*headers: Headers { a: '1' },\s+ok: false/);
});

it('does not run the time limit of a request while the user is asked', async () => {
  const code = `const response = await fetch('http://127.0.0.1/', { method: 'POST', body: 'hi', signal: AbortSignal.timeout(300) });
    console.log(response.status, await response.text())`;
  const { stdout, stderr } = await run(
    { 'a.js': code },
    {
      awaitPermission: () => new Promise((resolve) => setTimeout(resolve, 400)),
      fetch: async (_, init) => new Response(init?.body, { status: 201 }),
    },
  );
  expect(stdout, stderr).toBe('201 hi\n');
});

it('ends a busy script for timeout or a closed pipe, and keeps its files', async () => {
  const { stdout, files } = await runScript(
    `node -e 'fs.writeFileSync("kept", "1"); for (;;) console.log("y")' | head -n 1
     timeout 0.3 node -e 'for (;;);'; echo $?`,
    { node: createNode() },
  );
  expect([stdout, asText(files)]).toEqual(['y\n124\n', { kept: '1' }]);
});

it('fails a test file that exits before its tests have run, and runs the next', async () => {
  const { stdout, exitCode } = await runScript(
    `echo 'require("test")("never", () => {}); process.exit(0)' > a.test.js
     echo 'require("test")("next", () => {})' > b.test.js; node --test`,
    { node: createNode() },
  );
  expect(stdout).toMatch(/✖ a.test.js[^]*✔ next[^]*exited before its tests ended/);
  expect(exitCode).toBe(1);
});

it('ends a script whose array outgrows the memory limit, and says so', async () => {
  const memory = new MemoryBudget();
  const code =
    'const cache = { rows: [] };\nfor (let n = 0; n < 400; n++) cache.rows.push(new ArrayBuffer(2 ** 24));';
  const { exitCode, places } = await run({ 'a.js': code }, { memory });
  expect([exitCode, places, memory.exhausted]).toEqual([134, ['a.js:2'], true]);
});

it('gives the reason and the line of a request that is refused', async () => {
  const { stderr, places } = await run({ 'a.js': '\nfetch("http://127.0.0.1/")' });
  expect([stderr.split('\n')[0], places]).toEqual([
    'TypeError: fetch failed. The network is off.',
    ['a.js:2'],
  ]);
});
