import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { createBashRuntime } from './bash/runtime';
import { MemoryBudget } from './memory';
import { createPythonRuntime } from './python/runtime';
import type { Runtime } from './runtime';

const MB = 2 ** 20;
const budget = () => new MemoryBudget({ memoryBytes: 16 * MB, memoryFileBytes: 8 * MB });

const SILENT = { write: () => {}, readLine: async () => null };

async function run(runtime: Runtime, code: string) {
  let output = '';
  const { exitCode } = await runtime.run(
    { path: 'script', code, files: new Map() },
    { ...SILENT, write: (_stream, text) => void (output += text) },
  );
  return { output, exitCode };
}

test('variables and files share one limit', () => {
  const memory = budget();
  let heap = 12 * MB;
  memory.track('variables', () => heap);
  expect([memory.claim('files', 5 * MB), memory.exhausted]).toEqual([false, true]);
  heap = 0;
  expect(memory.claim('files', 5 * MB)).toBe(true);
});

describe('Python', () => {
  let python: Runtime;
  let heap = 0;
  const memory = budget();
  beforeEach(() => void (heap = 0));
  beforeAll(async () => {
    memory.track('variables', () => heap);
    python = await createPythonRuntime({ fetch, memory });
  }, 120_000);
  const inFolder = (code: string) =>
    run(
      python,
      `import os, tempfile\nblock = bytes(2 ** 20)\nwith tempfile.TemporaryDirectory() as folder:\n  path = folder + "/f"\n  ${code.replaceAll('\n', '\n  ')}`,
    );

  test.each([
    ['/tmp', 'with open(path, "ab") as f:\n  for _ in range(9): f.write(block)'],
    ['the workspace', 'for n in range(9): open(str(n), "wb").write(block)'],
    ['a deleted file', 'with tempfile.TemporaryFile() as f:\n  for _ in range(9): f.write(block)'],
    ['a gap', 'with open(path, "wb") as f: f.seek(2 ** 32); f.write(b"x")'],
    ['truncation', 'with open(path, "wb") as f: f.truncate(9 * 2 ** 20)'],
    ['empty files', 'for n in range(9000): open(f"{path}{n}", "w").close()'],
    [
      'a pipe',
      'r, w = os.pipe()\ntry: [os.write(w, block) for _ in range(9)]\nfinally: os.close(r); os.close(w)',
    ],
  ])('cannot pass the limit through %s', async (_, code) => {
    expect((await inFolder(code)).output).toContain('No space left on device');
  });

  test.each([
    ['writing', 'f.write(block)'],
    ['truncation', 'f.truncate(n * 2 ** 20)'],
  ])('needs room for the copy of a file that grows by %s', async (_, step) => {
    const code = `with open(path, "wb") as f:\n  for n in range(1, 5): ${step}`;
    expect((await inFolder(code)).output).toBe('');
    heap = 8 * MB;
    memory.measure();
    expect((await inFolder(code)).output).toContain('No space left on device');
  });

  test('hands over its files without a second copy', async () => {
    const before = process.memoryUsage().arrayBuffers;
    const code = 'for n in range(6):\n  with open(str(n), "wb") as f: f.write(bytes(2 ** 20))';
    const { files } = await python.run({ path: 'script', code, files: new Map() }, SILENT);
    expect(files.size).toBe(6);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(9 * MB);
  });

  test('does not change a file that it has handed over', async () => {
    const code = 'import sys\nsys.kept = open("f", "wb", buffering=0)\nsys.kept.write(b"old")';
    const { files } = await python.run({ path: 'script', code, files: new Map() }, SILENT);
    expect((await run(python, 'import sys\nwith sys.kept as f: f.seek(0); f.write(b"new")')).output).toBe('');
    expect(new TextDecoder().decode(files.get('f'))).toBe('old');
  });

  test('gets back the room of what it deletes or overwrites', async () => {
    const code =
      'for n in range(40):\n  with open(path, "wb") as f: f.write(block * 2)\n  if n % 2: os.remove(path)';
    expect(await inFolder(code)).toEqual({ output: '', exitCode: 0 });
  });
});

describe('Bash', () => {
  const BLOCK = 'block=x; for n in {1..20}; do block=$block$block; done; echo "$block" > /tmp/block\n';

  test.each([
    ['/tmp', 'echo "$block" > /tmp/$n', 'No space left on device'],
    ['the workspace', 'echo "$block" >> log', 'No space left on device'],
    ['copies', 'cp /tmp/block /tmp/$n', 'No space left on device'],
    ['variables', 'list[n]=$block$block$block$block; sleep 0.005', 'cannot allocate memory'],
  ])('cannot pass the limit through %s', async (_, step, error) => {
    const memory = budget();
    const code = `${BLOCK}set -e; for n in {1..2000}; do ${step}; done`;
    const { output, exitCode } = await run(createBashRuntime({ memory }), code);
    expect(output).toContain(error);
    expect([exitCode > 0, memory.exhausted]).toEqual([true, true]);
  });

  test('hands over its files without a second copy', async () => {
    const content = new Uint8Array(MB);
    const script = { path: 'script', code: 'ln -s a b', files: new Map([['a', content]]) };
    const { files } = await createBashRuntime({}).run(script, SILENT);
    expect([...files.values()].map((bytes) => bytes === content)).toEqual([true, true]);
  });

  test('gets back the room of what it deletes', async () => {
    const code = `${BLOCK}for n in {1..12}; do cp /tmp/block /tmp/$n; rm /tmp/$n; done`;
    expect(await run(createBashRuntime({ memory: budget() }), code)).toEqual({ output: '', exitCode: 0 });
  });
});
