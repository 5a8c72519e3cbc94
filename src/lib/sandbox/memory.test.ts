import { beforeAll, describe, expect, test } from 'vitest';
import { createBashRuntime } from './bash/runtime';
import { MemoryBudget } from './memory';
import { createPythonRuntime } from './python/runtime';
import type { Runtime } from './runtime';

const MB = 2 ** 20;
const budget = () => new MemoryBudget({ memoryBytes: 16 * MB, memoryFileBytes: 8 * MB });

async function run(runtime: Runtime, code: string) {
  let output = '';
  const { exitCode } = await runtime.run(
    { path: 'script', code, files: new Map() },
    { write: (_stream, text) => void (output += text), readLine: async () => null },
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
  beforeAll(async () => {
    python = await createPythonRuntime({ fetch, memory: budget() });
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

  test('gets back the room of what it deletes', async () => {
    const code = `${BLOCK}for n in {1..12}; do cp /tmp/block /tmp/$n; rm /tmp/$n; done`;
    expect(await run(createBashRuntime({ memory: budget() }), code)).toEqual({ output: '', exitCode: 0 });
  });
});
