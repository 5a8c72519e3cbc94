/* Node 20 has no stack switching, so there these tests cover the fallback. The browser tests cover the rest. */
import { beforeAll, describe, expect, test } from 'vitest';
import { encodeText } from '$lib/domain/text';
import type { Script } from '../runtime';
import { createPythonRuntime, type PythonRuntime } from './runtime';

let python: PythonRuntime;
const requests: Request[] = [];

async function answer(input: RequestInfo | URL, init?: RequestInit) {
  const request = new Request(input, init);
  requests.push(request);
  if (request.url.endsWith('/blocked')) throw new Error('The network is off.');
  if (request.url.endsWith('/missing')) return new Response('gone', { status: 404, statusText: 'Not Found' });
  return new Response(`got ${await request.text()}`, { headers: { 'x-kind': 'echo' } });
}

beforeAll(async () => {
  python = await createPythonRuntime({ fetch: answer });
}, 120_000);

interface Options extends Partial<Omit<Script, 'files'>> {
  files?: Record<string, string>;
  input?: string[];
}

async function run(code: string, { files = {}, input = [], ...script }: Options = {}) {
  const printed = { stdout: '', stderr: '' };
  const tree = new Map(Object.entries(files).map(([path, text]) => [path, encodeText(text)]));
  const result = await python.run(
    { path: 'main.py', code, files: tree, ...script },
    { write: (stream, text) => void (printed[stream] += text), readLine: async () => input.shift() ?? null },
  );
  const texts = [...result.files].map(([path, bytes]) => [path, new TextDecoder().decode(bytes)]);
  return { ...printed, exitCode: result.exitCode, files: Object.fromEntries(texts) };
}

describe('input', () => {
  test('prompts once for each line, with blank lines and an end', async () => {
    const code =
      'import sys\nprint("Hi", input("Name: "))\nprint(repr(input()))\nprint(sys.stdin.read())\ninput()';
    const result = await run(code, { input: ['Zoë', '', 'a', 'b'] });
    expect(result.stdout).toBe("Name: Hi Zoë\n''\na\nb\n\n");
    expect(result.stderr).toContain('EOFError');
  });

  test('is asked for through a bare except', async () => {
    const code =
      'while True:\n  try:\n    n = int(input("? "))\n    break\n  except:\n    print("again")\nprint(n)';
    expect((await run(code, { input: ['x', '7'] })).stdout).toBe('? again\n? 7\n');
  });

  test('leaves random numbers and files as one run would', async () => {
    const code =
      'import random\nn = random.random()\nopen("log", "a").write("x")\nprint(n)\ninput()\nprint(n)';
    const { stdout, files } = await run(code, { input: [''] });
    const [before, after] = stdout.split('\n');
    expect(after).toBe(before);
    expect(files).toEqual({ log: 'x' });
  });
});

test.each([
  ['top-level await', 'import asyncio\nawait asyncio.sleep(0)\nprint("ok")'],
  [
    'asyncio.run',
    'import asyncio\nasync def main(): return "ok"\nif __name__ == "__main__":\n  print(asyncio.run(main()))',
  ],
  ['pickling its own class', 'import pickle\nclass A: x = "ok"\nprint(pickle.loads(pickle.dumps(A())).x)'],
  ['an exit handler', 'import atexit\natexit.register(print, "ok")'],
  ['a byte order mark and CRLF', '\ufeffx = "ok"\r\nprint(x)\r\n'],
  ['closing its output', 'import sys\nprint("ok")\nsys.stdout.close()'],
])('runs a script with %s', async (_name, code) => {
  expect(await run(code)).toMatchObject({ stdout: 'ok\n', stderr: '', exitCode: 0 });
});

test.each([
  ['import sys; sys.exit(3)', 3, ''],
  ['import os; os._exit(4)', 4, ''],
  ['exit("bad")', 1, 'bad\n'],
  ['import asyncio, sys\nasync def main(): sys.exit(5)\nawait asyncio.create_task(main())', 5, ''],
  ['def f(): f()\nf()', 1, expect.stringContaining('RecursionError')],
  ['x = (', 1, expect.stringMatching(/^ {2}File "main.py", line 1\n[^]*SyntaxError/)],
])('reports how %j ends', async (code, exitCode, stderr) => {
  expect(await run(code)).toMatchObject({ exitCode, stderr });
});

test("a traceback names only the user's files and lines", async () => {
  const files = { 'src/util.py': 'def half(n):\n    return n / 0\n' };
  const { stderr } = await run('import util\nutil.half(1)', { path: 'src/app.py', files });
  expect(stderr.match(/File .*/g)).toEqual([
    'File "src/app.py", line 2, in <module>',
    'File "src/util.py", line 2, in half',
  ]);
  expect(stderr).toContain('util.half(1)');
});

test('gives back the files as the script left them, even one that it never closed', async () => {
  const code =
    'import os\nos.remove("old")\nos.mkdir("out")\nf = open("out/new", "w")\nf.write(open("a/b").read())';
  expect((await run(code, { files: { old: '', 'a/b': 'é' } })).files).toEqual({ 'a/b': 'é', 'out/new': 'é' });
});

test("sees a shell's arguments and variables, for that run alone", async () => {
  const code = 'import os, sys\nprint(sys.argv, os.environ.get("NAME"))';
  expect((await run(code, { args: ['-v'], env: { NAME: 'é' } })).stdout).toBe("['main.py', '-v'] é\n");
  expect((await run(code)).stdout).toBe("['main.py'] None\n");
});

test('cells share variables, show their last value and see edited modules', async () => {
  await run('import m\ntotal = m.x', { notebook: 'file', files: { 'm.py': 'x = 1' } });
  const cell = await run('import m\ntotal + m.x', { notebook: 'cell', files: { 'm.py': 'x = 20' } });
  expect(cell.stdout).toBe('21\n');
  expect((await run('total')).stderr).toContain('NameError');
});

test('urllib sends each request once, and says why one fails', async () => {
  const { stdout } = await run(`
from urllib.request import urlopen
with urlopen("https://127.0.0.1/echo", b"hi") as response:
    print(response.status, response.headers["X-Kind"], response.read())
for path in "missing", "blocked":
    try: urlopen("http://127.0.0.1/" + path)
    except OSError as error: print(error)`);
  expect(stdout).toBe("200 echo b'got hi'\nHTTP Error 404: Not Found\n<urlopen error The network is off.>\n");
  expect(requests.map(({ method }) => method)).toEqual(['POST', 'GET', 'GET']);
});

test("finds imports through the user's modules, and those that libraries make late", async () => {
  const files = { 'helper.py': 'import pandas\npandas.read_excel("a.xlsx")', 'numpy.py': '' };
  const code = 'from easel.imports import find_imports\nprint(find_imports("import helper, numpy", "."))';
  expect((await run(code, { files })).stdout).toBe("['openpyxl', 'pandas']\n");
});

test('a change through mmap is among the files', async () => {
  const code =
    'import mmap\nwith open("a", "r+b") as f, mmap.mmap(f.fileno(), 0) as m:\n  m[0:1] = b"X"\n  m.flush()';
  expect((await run(code, { files: { a: 'abc' } })).files).toEqual({ a: 'Xbc' });
});
