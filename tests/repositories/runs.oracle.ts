/* Runs on files that are read only on demand, with the real shell, Python and Node. */
import { InMemoryFs } from 'just-bash/browser';
import { beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { encodeText } from '$lib/base/text';
import { MODES } from '$lib/domain/checkout';
import { appendInPlace } from '$lib/sandbox/bash/io/file-system';
import { putStoredFile, readOnDemand } from '$lib/sandbox/bash/io/stored-files';
import { ContentReader } from '$lib/sandbox/content-reader';
import { LIMITS } from '$lib/sandbox/limits';
import { createPythonRuntime } from '$lib/sandbox/python/runtime';
import type { Runtime } from '$lib/sandbox/runtime';
import { changesOf, kindOfChange } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { downloadFile } from '$lib/workspace/checkout/download/download';
import { noteAuthorship } from '$lib/workspace/scripts/authorship';
import { Snapshot } from '$lib/workspace/scripts/snapshot';
import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
import { runScript } from '../support/bash';
import { giveCheckout, type PlainFile } from '../support/checkout';
import { openApp, openSession } from '../support/memory-app';
import { createNode } from '../support/node';
import { typeIn } from '../support/type-in';
import { runOn } from './run-on';

const download = vi.hoisted(() => vi.fn());
vi.mock('$lib/workspace/checkout/host-access', () => ({ hostFor: async () => ({ read: download }) }));

const REMOTE = { host: 'gitea', address: 'http://127.0.0.1:9/api/v1', repository: 'o/r' } as const;
const PICTURE = encodeText('PNG\0picture');
const FILES: Record<string, PlainFile> = {
  'a.txt': 'alpha\n',
  'docs/b.txt': 'beta\n',
  'docs/logo.png': { content: PICTURE, absence: 'binary' },
  'run.sh': { content: 'echo ran\n', mode: MODES.executable },
};

let python: Runtime;
beforeAll(async () => {
  // Pyodide reads it, and the memory app's stand-in has none.
  Object.assign(navigator, { userAgent: 'Node.js' });
  python = await createPythonRuntime({ fetch: () => Promise.reject(new Error('The network is off.')) });
});
beforeEach(() => {
  const { bytesIn } = LIMITS;
  download.mockReset().mockResolvedValue(PICTURE);
  return () => void (LIMITS.bytesIn = bytesIn);
});

async function open(files = FILES) {
  const session = await openSession(await openApp());
  session.conversation.begin();
  const { workspace } = session;
  await giveCheckout(session, files, { remote: REMOTE });
  return {
    session,
    workspace,
    run: (code: string, options?: Parameters<typeof runOn>[2]) =>
      runOn(session, code, { python, node: createNode(), ...options }),
    text: (path: string) => workspace.readText(workspace.find(path)!.id),
    status: () =>
      changesOf(workingTreeOf(workspace)!).map((change) => `${kindOfChange(change)} ${change.path}`),
  };
}

const py = (code: string) => `python3 - <<'END'\nimport os, shutil\n${code}\nEND`;
const js = (code: string) => `node - <<'END'\nconst fs = require('fs');\n${code}\nEND`;

const LANGUAGES = {
  Bash: {
    size: (path: string) => `stat -c %s ${path}`,
    read: (path: string) => `cat ${path}`,
    move: (from: string, to: string) => `mv ${from} ${to}`,
    write: (path: string) => `echo new > ${path}`,
    append: (path: string) => `echo new >> ${path}`,
  },
  Python: {
    size: (path: string) => py(`print(os.path.getsize('${path}'))`),
    read: (path: string) => py(`print(open('${path}').read(), end='')`),
    move: (from: string, to: string) => py(`shutil.move('${from}', '${to}')`),
    write: (path: string) => py(`open('${path}', 'w').write('new\\n')`),
    append: (path: string) => py(`open('${path}', 'a').write('new\\n')`),
  },
  Node: {
    size: (path: string) => js(`console.log(fs.statSync('${path}').size)`),
    read: (path: string) => js(`process.stdout.write(fs.readFileSync('${path}'))`),
    move: (from: string, to: string) => js(`fs.renameSync('${from}', '${to}')`),
    write: (path: string) => js(`fs.writeFileSync('${path}', 'new\\n')`),
    append: (path: string) => js(`fs.appendFileSync('${path}', 'new\\n')`),
  },
};

describe.each(Object.entries(LANGUAGES))('%s', (_, { size, read, move, write, append }) => {
  test('sees the files as they were when the run began, and reading changes nothing', async () => {
    const { run, workspace } = await open();
    await workspace.write('a.txt', 'alpha\npatched\n', { author: 'user' });
    const meanwhile = () => workspace.write('a.txt', 'later\n', { author: 'user' });
    expect(await run(read('a.txt'), { meanwhile })).toMatchObject({
      stdout: 'alpha\npatched\n',
      changes: [],
    });
    expect((await run(read('a.txt'))).stdout).toBe('later\n');
  });

  test('appends to, overwrites and moves files that it has not read', async () => {
    const { run, text, status } = await open();
    await run([append('a.txt'), write('docs/b.txt'), move('run.sh', 'docs/go.sh')].join('\n'));
    expect(status()).toEqual(['changed a.txt', 'changed docs/b.txt', 'added docs/go.sh', 'deleted run.sh']);
    expect([await text('a.txt'), await text('docs/b.txt')]).toEqual(['alpha\nnew\n', 'new\n']);
    expect((await run('docs/go.sh')).stdout).toBe('ran\n');
  });

  test('fails at the read that passes the limit, and only reads count', async () => {
    const { run, text } = await open({ a: 'a'.repeat(60), b: 'b'.repeat(60), c: 'c'.repeat(500) });
    LIMITS.bytesIn = 100;
    expect(await run([size('c'), move('c', 'd'), read('a'), read('a')].join('\n'))).toMatchObject({
      stdout: `500\n${'a'.repeat(120)}`,
      notes: [],
    });
    expect((await run(read('b'))).stdout).toBe('b'.repeat(60));
    const { stderr, exitCode, changes } = await run(`cat a > /dev/null\n${append('b')}`);
    expect(stderr).toContain('b could not be read. A run may read');
    expect({ exitCode, changes }).toEqual({ exitCode: 1, changes: [] });
    expect(await text('d')).toBe('c'.repeat(500));
  });

  test('downloads an absent file once, when it is read', async () => {
    const { run, status } = await open();
    expect((await run(size('docs/logo.png'))).stdout).toBe('11\n');
    expect(download).not.toHaveBeenCalled();
    for (let round = 0; round < 2; round++)
      expect((await run(read('docs/logo.png'))).stdout).toBe('PNG\0picture');
    expect(download).toHaveBeenCalledOnce();
    expect(status()).toEqual([]);
  });

  test('gives the cause of a failed download, and loses nothing by moving that file', async () => {
    const { run, status } = await open();
    download.mockRejectedValue(new Error('You are offline.'));
    expect((await run(read('docs/logo.png'))).stderr).toContain(
      'docs/logo.png could not be read. You are offline.',
    );
    expect((await run(move('docs', 'manual'))).notes).toEqual([
      expect.stringMatching(/^Not kept.*offline.*manual\/logo.png/),
      expect.stringMatching(/^Not deleted/),
    ]);
    expect(status()).toEqual(['added manual/b.txt']);
  });

  test('writes over an absent file without a download, and appends to one', async () => {
    const { run, status, text } = await open({ ...FILES, log: { content: 'old\n', absence: 'large' } });
    expect((await run(write('docs/logo.png'))).notes).toEqual([]);
    expect(download).not.toHaveBeenCalled();
    download.mockResolvedValue(encodeText('old\n'));
    await run(append('log'));
    expect(status()).toEqual(['changed docs/logo.png', 'changed log']);
    expect([await text('docs/logo.png'), await text('log')]).toEqual(['new\n', 'old\nnew\n']);
  });

  test('moves an absent file', async () => {
    const { run, status, text } = await open();
    await run(move('docs/logo.png', 'logo.png'));
    expect(status()).toEqual(['deleted docs/logo.png', 'added logo.png']);
    expect(await text('logo.png')).toBe('PNG\0picture');
  });
});

test('listing, searching and touching download nothing', async () => {
  const { run } = await open();
  const listed = await run(
    'ls -lR; find . -size +1c; du -s; tree; test -s a.txt; touch a.txt; cp -r docs /tmp',
  );
  expect(listed).toMatchObject({ stderr: '', answers: [], changes: [] });
  expect(await run('grep -r beta; rg beta; grep -rI beta')).toMatchObject({
    stdout: expect.stringMatching(/^(docs\/b.txt:(1:)?beta\n){3}$/),
    stderr: expect.stringMatching(/^grep: left out 1 of .*\n$/),
  });
  expect(download).not.toHaveBeenCalled();
});

test('a search through many files asks the page a few times, and one read asks for one file', async () => {
  const { run } = await open(
    Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`d${n % 7}/${n}`, `n${n}\n`])),
  );
  const { stdout, answers } = await run('grep -r n . | wc -l');
  expect(stdout).toBe('600\n');
  expect(answers.length).toBeLessThan(15);
  expect((await run('cat d0/7')).answers).toEqual([['d0/7']]);
});

test('no command takes a file that it cannot read for an empty one', async () => {
  const { run, workspace, status } = await open({ f: 'text\n', 'z.zip': 'text\n', 's.sh': 'true\n' });
  await workspace.volume.store.saved();
  await workspace.volume.store.db.blobs.clear();
  const { notes } = await run(`sed -i s/a/b/ f; sort -o f f; echo x | tee -a f; gzip f; touch f; ln f /tmp/g
    awk 'BEGIN { print 1 >> "f" }'; echo x | sed -n 'w /tmp/x'; zip z.zip /tmp/x; bash s.sh; mv f g`);
  expect(notes).toContain('f could not be read. This content is not stored on this device.');
  expect(status()).toEqual([]);
});

test("a stopped run's moves and deletions of unread files can be kept", async () => {
  const { run, session, status, text } = await open();
  const { leftovers } = await run('mv a.txt c.txt; rm -r docs', { stopped: true });
  expect(download).not.toHaveBeenCalled();
  expect(status()).toEqual([]);
  await UnsavedChanges.of(session).keep(leftovers!);
  expect(status()).toEqual(['deleted a.txt', 'added c.txt', 'deleted docs/b.txt', 'deleted docs/logo.png']);
  expect(await text('c.txt')).toBe('alpha\n');
});

test('an absent file that cannot be downloaded is not said to be deleted', async () => {
  const { run, status } = await open();
  download.mockRejectedValue(new Error('You are offline.'));
  expect(await run('rm docs/logo.png')).toMatchObject({
    changes: [],
    notes: [expect.stringMatching(/^Not deleted.*docs\/logo.png. You are offline/)],
  });
  expect(status()).toEqual([]);
});

test('git sees an absent file that the run has deleted, and restores it', async () => {
  const { run } = await open();
  expect(
    await run(
      'rm docs/logo.png; git status -s; git restore docs; echo x > docs/logo.png; git restore .; git status -s; ls docs',
    ),
  ).toMatchObject({
    stdout: ' D docs/logo.png\nb.txt\nlogo.png\n',
    changes: [],
  });
});

test('a file that is written back as it was is no change', async () => {
  const { run } = await open();
  const code =
    'echo alpha > a.txt; sed -i s/x/y/ docs/b.txt; cat docs/logo.png > /tmp/x; cp /tmp/x docs/logo.png';
  expect(await run(code)).toMatchObject({ stderr: '', changes: [] });
});

test('an absent file that is made again with the same bytes is no change, also after other bytes', async () => {
  const { run, status } = await open();
  const remake = py(`open("docs/logo.png", "wb").write(bytes([${PICTURE.join()}]))`);
  expect(await run(remake)).toMatchObject({ stderr: '', changes: [] });
  await run('echo x > docs/logo.png');
  expect(status()).toEqual(['changed docs/logo.png']);
  expect(await run(`${remake}\ngit status -s`)).toMatchObject({
    stdout: '',
    changes: [{ path: 'docs/logo.png', hash: expect.any(String) }],
  });
  expect(status()).toEqual([]);
  expect(download).not.toHaveBeenCalled();
});

test('jobs that append to one unread file all leave their lines', async () => {
  const { run, text } = await open();
  await run('for n in 1 2 3; do echo $n | tee -a a.txt & done; wait');
  expect((await text('a.txt')).split('\n').sort()).toEqual(['', '1', '2', '3', 'alpha']);
});

test('an executable stays one when it is edited, and chmod says that it is not saved', async () => {
  const { run, status } = await open();
  expect(await run('./run.sh; sed -i s/ran/went/ run.sh; ./run.sh')).toMatchObject({
    stdout: 'ran\nwent\n',
    notes: [],
  });
  for (const code of ['chmod +x a.txt', py('os.chmod("a.txt", 0o755)')])
    expect((await run(code)).notes).toEqual([expect.stringContaining('not saved')]);
  expect((await run('touch /tmp/a; chmod +x /tmp/a')).notes).toEqual([]);
  expect(status()).toEqual(['changed run.sh']);
});

test("Python imports a project's package from any of its folders, and leaves no cache", async () => {
  const { run } = await open({ 'pyproject.toml': '', 'src/shop/__init__.py': 'n = 1', 'tests/t.py': '' });
  const code = `cd tests; python3 -m compileall -q ..; python3 -c 'import os, shop; print(shop.n, os.getcwd())'`;
  expect(await run(code)).toMatchObject({ stdout: '1 /workspace/tests\n', changes: [] });
});

test('Node prints and draws at random only once, however often it starts again for a file', async () => {
  const absent = { content: PICTURE, absence: 'binary' } as const;
  const { run, text } = await open({ a: absent, b: { ...absent, content: 'PNG\0another' } });
  const { stdout } = await run(
    js(`for (const name of 'ab') {
      const line = name + Math.random();
      console.log(line);
      fs.appendFileSync('log', line + '\\n');
      fs.readFileSync(name);
    }`),
  );
  expect(stdout).toMatch(/^a[\d.]+\nb[\d.]+\n$/);
  expect(await text('log')).toBe(stdout);
});

test('a second start that draws fewer or more numbers still gets times as times', async () => {
  const { run } = await open();
  const { stdout } = await run(
    js(`let most = 0;
    const draw = () => ((most = Math.max(most, Math.random())), setImmediate(draw).unref());
    draw();
    setTimeout(() => {
      const year = new Date().getFullYear();
      fs.readFileSync('docs/logo.png');
      console.log(most < 1, year > 2000);
    }, 30);`),
  );
  expect(stdout).toBe('true true\n');
});

test('Node that has no stored files is not started again for millions of random numbers', async () => {
  const node = createNode();
  await runScript(`node -e 'for (let n = 0; n < 2e6; n++) Math.random()'`, { node });
  expect(node.starts()).toBe(1);
});

describe('Node in a large workspace', () => {
  const many = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`data/${n}`, `n${n}\n`]));
  /** Gives what the script did, and how many processes it took. */
  async function runAmongMany(files: typeof FILES, code: string, options?: Parameters<typeof createNode>[0]) {
    const { run } = await open({ ...many, ...files });
    const node = createNode(options);
    return { ...(await run(code, { node })), starts: node.starts() };
  }

  test('reads only its modules, and is started once', async () => {
    const files = {
      'package.json': '{ "type": "module" }',
      'main.js': 'import { n } from "./lib/a.ts"; console.log(n, (await import("./lib/" + "c.js")).c);',
      'lib/a.ts': 'import b from "./b.json" with { type: "json" }; export const n: number = b.n;',
      'lib/b.json': '{ "n": 7 }',
      'lib/c.js': 'export const c = 8;',
    };
    expect(await runAmongMany(files, 'node main.js')).toMatchObject({
      stdout: '7 8\n',
      packed: 0,
      starts: 1,
    });
  });

  test('reads one file without the others, and all of them in a few starts', async () => {
    const one = await runAmongMany({}, js('console.log(String(fs.readFileSync("data/7")))'));
    expect(one).toMatchObject({ stdout: 'n7\n\n', packed: 0, answers: [['data/7']], starts: 1 });
    const code =
      'console.log(new Set(fs.readdirSync("data").map((n) => fs.readFileSync(`data/${n}`, "utf8"))).size)';
    const all = await runAmongMany({}, js(code));
    expect(all.stdout).toBe('500\n');
    expect(all.starts).toBe(2);
  });

  test('runs tests that read files, and reports each once', async () => {
    const suite = (n: number) => `const { test } = require('node:test');
      test('first', () => {});
      test('reads', () => require('assert').equal(require('fs').readFileSync('data/' + ${n}, 'utf8'), 'n${n}\\n'));`;
    const { stdout, stderr } = await runAmongMany(
      { 'a.test.js': suite(300), 'b.test.js': suite(9) },
      'node --test',
    );
    expect(stderr).toBe('');
    expect(stdout).toMatch(/pass 4\n/);
    expect(stdout.match(/first/g)).toHaveLength(2);
  });

  test.each([
    ['a request', 'await fetch("http://127.0.0.1:9/");'],
    ['a line of input', 'for await (const line of require("readline").createInterface(process.stdin));'],
    ['millions of random numbers', 'for (let n = 0; n < 2e6; n++) Math.random();'],
  ])('reads a file after %s', async (_, before) => {
    const fetch = vi.fn(async () => new Response(''));
    const main = `(async () => { console.log(Math.random()); ${before} console.log(require('fs').readFileSync('data/' + 7, 'utf8')); })()`;
    const { stdout, stderr } = await runAmongMany({ 'main.js': main }, 'seq 3 | node main.js', { fetch });
    expect({ stdout, stderr }).toEqual({ stdout: expect.stringMatching(/^[\d.e-]+\nn7\n\n$/), stderr: '' });
    expect(fetch.mock.calls.length).toBeLessThan(2);
  });

  test.each([
    [
      'counts the ticks of a timer',
      `let ticks = 0;
      const count = () => (ticks++, setImmediate(count).unref());
      count();
      await new Promise((resolve) => setTimeout(resolve, 30));
      console.log(ticks);`,
    ],
    [
      'makes a key',
      `const key = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, ['encrypt']);
      console.log((await crypto.subtle.exportKey('jwk', key)).k);`,
    ],
  ])('a script that %s, and so cannot be repeated, is started once', async (_, before) => {
    const files = {
      'main.mjs': `import { read } from './read.mjs'; ${before} console.log(read(7));`,
      'read.mjs': `import fs from 'node:fs'; export const read = (n) => fs.readFileSync('data/' + n, 'utf8');`,
    };
    expect(await runAmongMany(files, 'node main.mjs')).toMatchObject({
      stdout: expect.stringMatching(/^\S+\nn7\n\n$/),
      stderr: '',
      starts: 1,
    });
  });

  test('does not load every large file that a script names', async () => {
    const film = (mark: string) => ({ content: encodeText(`\0${mark}`.repeat(9 * 2 ** 20)) });
    const code = js('for (const name of ["a.mp4", "b.mp4"]) console.log(fs.statSync(name).size)');
    const { stdout, answers } = await runAmongMany({ 'a.mp4': film('a'), 'b.mp4': film('b') }, code);
    expect({ stdout, answers }).toEqual({ stdout: '18874368\n18874368\n', answers: [['a.mp4']] });
  });

  test('downloads a file that it names before its timers race', async () => {
    const code = `Promise.all([1, 2, 3].map((n) => new Promise((end) => setTimeout(() => end(console.log(n)), Math.random() * 9))))
      .then(() => console.log(fs.readFileSync('docs/logo.png').length))`;
    expect(await runAmongMany(FILES, js(code))).toMatchObject({
      stdout: expect.stringMatching(/\n11\n$/),
      starts: 1,
    });
  });

  test('downloads many absent files in a few starts', async () => {
    const pictures = Array.from({ length: 40 }, (_, n) => [
      `img/${10 + n}`,
      { content: `PNG\0${10 + n}`, absence: 'binary' },
    ]);
    download.mockImplementation(async (_, { path }) => encodeText(`PNG\0${path.slice(4)}`));
    const code =
      'console.log(fs.readdirSync("img").filter((n) => fs.readFileSync(`img/${n}`).includes(n)).length)';
    const { stdout, stderr, starts } = await runAmongMany(Object.fromEntries(pictures), js(code));
    expect({ stdout, stderr }).toEqual({ stdout: '40\n', stderr: '' });
    expect(starts).toBeLessThan(10);
  });
});

test("a pack holds the run's contents and nothing of earlier ones", async () => {
  const { workspace } = await open({ a: '\0first', b: '\0secret', c: '\0third' });
  const pack = async () =>
    new Response((await (await Snapshot.take(workspace)).readPack('blob', 'whole')).data).text();
  expect(await pack()).toBe('\0first\0secret\0third');
  await workspace.write('b', encodeText('\0new'), { author: 'user' });
  expect(await pack()).toBe('\0first\0third\0new');
});

test('jobs that append to one unread file at the same moment all leave their lines', async () => {
  const fs = new InMemoryFs();
  const row = { data: encodeText('alpha\n'), deflated: false };
  readOnDemand(
    fs,
    new ContentReader({ readRows: async ({ path }) => new Map([[path, row]]), readPack: vi.fn() }),
  );
  appendInPlace(fs);
  putStoredFile(fs, '/a', { path: 'a', size: 6 });
  await fs.readFile('/a');
  await Promise.all([fs.appendFile('/a', '1\n'), fs.appendFile('/a', encodeText('2\n'))]);
  expect(await fs.readFile('/a')).toBe('alpha\n1\n2\n');
});

test('a file that Python puts aside unread keeps its content for later cells', async () => {
  const { run, text } = await open();
  await run(
    py(
      `shutil.move('a.txt', '/tmp/a.txt'); shutil.move('docs', '/tmp/docs'); open('a.txt', 'w').write('other\\n')`,
    ),
  );
  await run(py(`shutil.move('/tmp/a.txt', 'a.txt'); shutil.move('/tmp/docs', 'manual')`));
  expect(await Promise.all(['a.txt', 'manual/b.txt', 'manual/logo.png'].map(text))).toEqual([
    'alpha\n',
    'beta\n',
    'PNG\0picture',
  ]);
});

test('a change to an absent file is saved though the user opened the file meanwhile', async () => {
  const { run, workspace, text } = await open({ log: { content: 'old\n', absence: 'large' } });
  download.mockResolvedValue(encodeText('old\n'));
  const meanwhile = () => downloadFile(workingTreeOf(workspace)!, 'log');
  expect((await run('sed -i s/old/new/ log', { meanwhile })).notes).toEqual([]);
  expect(await text('log')).toBe('new\n');
});

test('an absent file that could be a program is not taken for the user’s own code', async () => {
  const foreignWith = async (path: string) => {
    const { workspace } = await open({ [path]: { content: PICTURE, absence: 'binary' } });
    await typeIn(workspace, 'all.sh', 'for each in bin/*; do $each; done');
    return noteAuthorship(await Snapshot.take(workspace), workspace.find('all.sh')!)();
  };
  expect(await foreignWith('logo.png')).toBe('');
  expect(await foreignWith('bin/install')).not.toBe('');
});
