/* Node 20 has no stack switching, so there these tests cover the fallback. The browser tests cover the rest. */
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { encodeText } from '$lib/base/text';
import { runScript } from '../../../../tests/support/bash';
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
beforeEach(() => void requests.splice(0));

interface Options extends Partial<Omit<Script, 'files' | 'input'>> {
  files?: Record<string, string>;
  input?: string[];
}

async function run(code: string, { files = {}, input = [], ...script }: Options = {}) {
  const printed = { stdout: '', stderr: '' };
  const tree = new Map(Object.entries(files).map(([path, text]) => [path, encodeText(text)]));
  const result = await python.run(
    { path: 'main.py', code, files: tree, ...script },
    {
      write: (stream, text) => void (printed[stream] += text),
      readLine: async () => input.shift() ?? null,
      readSecret: async (prompt) => `secret for ${prompt}`,
    },
  );
  const texts = [...result.files].map(([path, bytes]) => [path, new TextDecoder().decode(bytes)]);
  return { ...printed, exitCode: result.exitCode, files: Object.fromEntries(texts) };
}

test('what a script does not commit to a database is rolled back, but a notebook keeps its connection', async () => {
  await run('import sqlite3\nkept = sqlite3.connect(":memory:")', { notebook: 'cell' });
  const { files, stderr } = await run(`import sqlite3
db = sqlite3.connect("shop.db")
db.execute("create table t (n)")
db.execute("insert into t values (1)")`);
  expect([Object.keys(files), stderr]).toEqual([['shop.db'], '']);
  expect((await run('kept.execute("select 5").fetchone()', { notebook: 'cell' })).stdout).toBe('(5,)\n');
});

test('a script ends quietly once the reader of its pipe has gone', async () => {
  const code = `{ sleep 0.01; python3 -c 'while True: print(1)'; echo $? >&2; } | true`;
  expect(await runScript(code, { python })).toMatchObject({ stderr: '141\n', exitCode: 0 });
});

test('a shell’s next program starts with Python’s usual settings', async () => {
  const first = `import logging, decimal, sys, warnings; logging.basicConfig(format="old %(message)s")
decimal.getcontext().prec = 2; sys.setrecursionlimit(321); warnings.simplefilter("error")`;
  const second = `import logging, decimal, sys, warnings; logging.basicConfig(format="new %(message)s", level=10)
logging.info(decimal.getcontext().prec); warnings.warn("only a warning"); print(sys.getrecursionlimit() > 321)`;
  const result = await runScript(`python3 -c '${first}'; python3 -c '${second}'`, { python });
  expect(result).toMatchObject({ stdout: 'True\n', stderr: expect.stringMatching(/^new 28\n/), exitCode: 0 });
});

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

  test('getpass asks for a line that is not shown', async () => {
    const { stdout } = await run('from getpass import getpass\nprint(getpass("PIN"))');
    expect(stdout).toBe('secret for PIN\n');
  });
});

describe('a script that is replayed', () => {
  const cell = (code: string, input: string[] = []) => run(code, { notebook: 'cell', input });

  test('saves the random values and the times that it showed', async () => {
    const code = `
import datetime, os, random, secrets, tempfile, time, uuid
values = [secrets.token_hex(), uuid.uuid4(), uuid.uuid7(), os.urandom(8), random.Random().random(), tempfile.mktemp()]
random.seed()
values += [random.random(), time.time_ns(), time.perf_counter(), datetime.datetime.now(), datetime.datetime.today()]
print(values)
input(), input()
open("saved", "w").write(f"{values}\\n")`;
    const { stdout, files, stderr } = await run(code, { input: ['', ''] });
    expect({ stderr, saved: files.saved }).toEqual({ stderr: '', saved: stdout });
    expect((await run(code, { input: ['', ''] })).stdout.slice(0, 64)).not.toBe(stdout.slice(0, 64));
  });

  test('has a clock that goes on, and its usual functions', async () => {
    const code = `
import datetime, logging, time
start = time.monotonic()
input()
while time.monotonic() == start: pass
print(time.strftime("%Y", time.gmtime(0)), time.asctime() > "", type(datetime.date.today()).__name__)
print(logging.Formatter("%(asctime)s").format(logging.makeLogRecord({"created": 1e6}))[:4])`;
    expect((await run(code, { input: [''] })).stdout).toBe('1970 True date\n1970\n');
  });

  test("changes a notebook's objects once", async () => {
    await cell(`
import collections, dataclasses
@dataclasses.dataclass(slots=True)
class Tally:
    n: int = 0
class Cart:
    made = 0
    def __init__(self): self.lines = {"a": [0]}
items, seen, counts, cart, tally, hidden = [], set(), collections.Counter(), Cart(), Tally(), []
alias = items
def note(): hidden.append(1)`);
    await cell(
      `
for _ in range(2):
    items.append(len(seen)); seen.add(len(items)); counts["x"] += 1; note()
    cart.lines["a"].append(1); Cart.made += 1; tally.n += 1
    input()`,
      ['', ''],
    );
    const { stdout } = await cell('alias, seen, counts["x"], hidden, cart.lines, Cart.made, tally.n');
    expect(stdout).toBe("([0, 1], {1, 2}, 2, [1, 1], {'a': [0, 1, 1]}, 2, 2)\n");
  });

  test('leaves /tmp and its log as one run would', async () => {
    const code = `
import logging, os
os.mkdir("/tmp/made"); open("/tmp/made/log", "a").write("x")
logging.basicConfig(filename="log", format="%(message)s")
input()
logging.error(open("/tmp/made/log").read())
logging.root.handlers.pop().close()`;
    expect(await run(code, { input: [''] })).toMatchObject({ stderr: '', files: { log: 'x\n' } });
  });

  test.each([
    ['prints', 'print(n); input()'],
    ['requests', 'urlopen("http://127.0.0.1/echo", b"%d" % n)'],
    ['skips its question', 'n > 1 or input()'],
  ])('stops, and saves nothing, if it differs in what it %s', async (_name, step) => {
    const start = 'import sys\nfrom urllib.request import urlopen\nn = sys.attempts = sys.attempts + 1';
    await run('import sys; sys.attempts = 0');
    const result = await run(`${start}\nopen("a", "w")\n${step}\nprint("on")`, { input: [''] });
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('something else') });
    expect([result.files, result.stdout.includes('on')]).toEqual([{}, false]);
  });

  test.each([
    ['rows = (n for n in range(9))', 'next(rows)'],
    [
      'import sqlite3; rows = sqlite3.connect(":memory:"); rows.execute("create table t(n)")',
      'rows.execute("insert into t values (1)")',
    ],
  ])('stops rather than repeat what it cannot undo: %s', async (setUp, step) => {
    await cell(setUp);
    const { exitCode, stderr } = await cell(`${step}\ninput()`, ['']);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('`rows` cannot be undone')]);
  });

  test("sends the requests of JavaScript's fetch once", async () => {
    Object.assign(globalThis, { scriptFetch: python.fetch });
    const code = `
from js import scriptFetch
for _ in range(2): print((await scriptFetch("http://127.0.0.1/missing")).status, input())`;
    expect((await run(code, { input: ['a', 'b'] })).stdout).toBe('404 a\n404 b\n');
    expect(requests).toHaveLength(2);
  });
});

test('tasks and timers end with their cell, even those that ignore it', async () => {
  const first = await run(
    `
import asyncio
log = []
async def tidy():
    try: await asyncio.Event().wait()
    finally: log.append("tidied")
async def stubborn():
    while True:
        try: await asyncio.sleep(0); log.append("woke")
        except asyncio.CancelledError: pass
def again(): log.append("called"); asyncio.get_event_loop().call_soon(again)
kept = [asyncio.create_task(tidy()), asyncio.create_task(stubborn()), again()]
await asyncio.sleep(0)`,
    { notebook: 'cell' },
  );
  expect(first.stderr).toContain('were cancelled');
  const code =
    'before = len(log)\nfor _ in range(20): await asyncio.sleep(0)\nlen(log) - before, "tidied" in log';
  expect(await run(code, { notebook: 'cell' })).toMatchObject({ stdout: '(0, True)\n', stderr: '' });
});

describe('in the shell', () => {
  test.each([
    [`echo '{"a":1}' | python3 -m json.tool --compact`, '{"a":1}\n'],
    ['python3 -m absent 2>&1; echo $?', expect.stringMatching(/No module named absent\n1\n$/)],
    [
      `mkdir tool tool-1.dist-info; echo 'def main(): return 3' > tool/__init__.py; echo 'Name: tool' > tool-1.dist-info/METADATA
      printf '[console_scripts]\\ntool = tool:main' > tool-1.dist-info/entry_points.txt; python3 -m tool; echo $?`,
      '3\n',
    ],
    [
      'seq 2 | while read n; do python3 -c "print($n)"; done; seq 2 | { python3 -c "input()"; cat; }',
      '1\n2\n',
    ],
    ['mkdir lib; echo "print(1)" > lib/m.py; PYTHONPATH=lib python3 -m m', '1\n'],
    ['echo pw | python3 -c "import getpass; print(getpass.getpass())"', 'pw\n'],
    ['python3 -c "input()" <<< a & python3 -c "print(input())" <<< b & wait', 'b\n'],
    [
      `echo /wCACg0= | base64 -d | python3 -c 'import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())' > f; base64 f`,
      '/wCACg0=\n',
    ],
    [`x=$(python3 -c 'print("é")'); python3 -c 'print("ü")' | cat; echo "$x"`, 'ü\né\n'],
  ])('runs %s', async (code, stdout) => {
    expect((await runScript(code, { python })).stdout).toEqual(stdout);
  });

  test('a second run of the tests sees an edit, also in a package without __init__.py', async () => {
    const { stdout } = await runScript(
      `mkdir app; echo 'n = 1' > app/m.py
      printf 'import unittest\\nfrom app import m\\nclass T(unittest.TestCase):\\n  def test(self): assert m.n == 2' > test_m.py
      python3 -m unittest; echo $?; echo 'n = 2' > app/m.py; python3 -m unittest; echo $?`,
      { python },
    );
    expect(stdout).toBe('1\n0\n');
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
  const code = 'from easel.imports import find_imports\nprint(find_imports("import helper, numpy", ["."]))';
  expect((await run(code, { files })).stdout).toBe("['openpyxl', 'pandas']\n");
});

test.each([
  ['import pandas; pandas.ExcelWriter(path, engine="xlsxwriter")', 'xlsxwriter'],
  ['import pypdf; page.images', 'PIL'],
])('%s also loads %s', async (script, needed) => {
  const code = `from easel.imports import find_imports\nprint(*find_imports(${JSON.stringify(script)}, []))`;
  expect((await run(code)).stdout.split(/\s/)).toContain(needed);
});

test('a change through mmap is among the files', async () => {
  const code =
    'import mmap\nwith open("a", "r+b") as f, mmap.mmap(f.fileno(), 0) as m:\n  m[0:1] = b"X"\n  m.flush()';
  expect((await run(code, { files: { a: 'abc' } })).files).toEqual({ a: 'Xbc' });
});
