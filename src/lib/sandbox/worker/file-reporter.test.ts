import { beforeAll, expect, test } from 'vitest';
import { encodeText } from '$lib/base/text';
import { createBashRuntime } from '../bash/runtime';
import { createPythonRuntime, type PythonRuntime } from '../python/runtime';
import { FileReporter } from './file-reporter';

let python: PythonRuntime;

beforeAll(async () => {
  python = await createPythonRuntime({ fetch });
}, 120_000);

/** What the page would know of the script's changes at its first prompt, or when it prints. */
async function reported(language: string, code: string) {
  const files = new Map([
    ['old.txt', encodeText('old')],
    ['same.txt', encodeText('same')],
  ]);
  const known: Record<string, string | null> = {};
  const reporter = new FileReporter(files, ({ changed, reverted }) => {
    for (const [path, bytes] of changed) known[path] = bytes && new TextDecoder().decode(bytes);
    for (const path of reverted) Reflect.deleteProperty(known, path);
  });
  let then: typeof known | undefined;
  const look = () => {
    reporter.flush();
    then ??= { ...known };
  };
  const runtime = language === 'python' ? python : createBashRuntime({ python });
  await runtime.run(
    { path: 'main', code, files },
    { write: look, readLine: async () => (look(), ''), files: reporter },
  );
  reporter.cancel();
  return then;
}

test.each([
  ['python', 'open("a", "w").write("1")\nprint()', { a: '1' }],
  ['python', 'f = open("a", "w")\nf.write("buffered")\ninput()', { a: 'buffered' }],
  ['python', 'import time\nf = open("a", "wb")\nf.write(b"1")\ntime.sleep(0.05)\nprint()', { a: '1' }],
  [
    'python',
    'import os\nos.mkdir("d")\nos.rename("old.txt", "d/new")\nprint()',
    { 'old.txt': null, 'd/new': 'old' },
  ],
  [
    'python',
    'import os\nopen("a", "w").close()\nos.remove("a")\nopen("/tmp/b", "w").write("1")\nprint()',
    {},
  ],
  ['python', 'with open("old.txt", "r+") as f: f.write("new")\nprint()', { 'old.txt': 'new' }],
  ['bash', 'echo 1 > a; echo 2 >> a; rm old.txt; read', { a: '1\n2\n', 'old.txt': null }],
  [
    'bash',
    'mkdir d; mv old.txt d; sed -i s/s/n/ same.txt; read',
    { 'old.txt': null, 'd/old.txt': 'old', 'same.txt': 'name' },
  ],
  [
    'bash',
    `echo 1 > a; mkdir d; cd d; python3 -c 'open("b", "w").write("2"); input()'`,
    { a: '1\n', 'd/b': '2' },
  ],
])('%s reports its files before it ends: %j', async (language, code, expected) => {
  expect(await reported(language, code)).toEqual(expected);
});
