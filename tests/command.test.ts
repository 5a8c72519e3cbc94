import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { get } from 'node:http';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';

let folder: string;

/** The command runs from a folder with no node_modules, as it does once installed. */
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'easel-command-'));
  cpSync('bin', join(folder, 'bin'), { recursive: true });
  write('package.json', '{ "type": "module", "version": "1.2.3" }');
  write('build/index.html', '<title>Easel</title>');
  return () => rmSync(folder, { recursive: true });
});

function write(path: string, content: string) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

function run(...args: string[]) {
  return spawnSync(process.execPath, ['bin/easel.js', ...args], {
    cwd: folder,
    encoding: 'utf8',
    timeout: 20_000,
  });
}

async function holdPort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const port = String((server.address() as AddressInfo).port);
  return { port, release: () => new Promise((resolve) => server.close(resolve)) };
}

async function serve(...args: string[]) {
  const { port, release } = await holdPort();
  await release();
  const env = { PATH: join(folder, 'path') };
  const child = spawn(process.execPath, ['bin/easel.js', '--port', port, ...args], { cwd: folder, env });
  onTestFinished(() => void child.kill());
  const [greeting] = await once(child.stdout, 'data');
  return { port, url: `http://127.0.0.1:${port}/`, greeting: String(greeting), errors: child.stderr };
}

describe('options', () => {
  test('--version prints the version of the package', () => {
    expect(run('--version')).toMatchObject({ status: 0, stdout: '1.2.3\n' });
  });

  test('--help names every option and the usual address', () => {
    const { status, stdout } = run('--help');
    expect(status).toBe(0);
    for (const word of ['--port', '--host', '--open', '--version', '7273', '127.0.0.1']) {
      expect(stdout).toContain(word);
    }
  });

  test.each([
    ['--port=abc', 'whole number from 1 to 65535, not "abc"'],
    ['--port=0', 'whole number'],
    ['--port=65536', 'whole number'],
    ['--port', 'argument missing'],
    ['--host=', 'a name or an IP address'],
    ['--prot', 'easel --help'],
  ])('%s is refused with the reason', (option, reason) => {
    expect(run(option)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(reason) });
  });

  test('--open hands the address to the browser', async () => {
    for (const opener of ['path/xdg-open', 'path/open']) {
      write(opener, '#!/bin/sh\necho "$1" > opened');
      chmodSync(join(folder, opener), 0o755);
    }
    const { url } = await serve('--open');
    const opened = join(folder, 'opened');
    await expect
      .poll(() => existsSync(opened) && readFileSync(opened, 'utf8'), { timeout: 10_000 })
      .toBe(`${url}\n`);
  });

  test('--open with no browser says so and goes on serving', async () => {
    const { url, errors } = await serve('--open');
    expect(String(await once(errors, 'data'))).toContain(`Open ${url} yourself`);
    expect((await fetch(url)).ok).toBe(true);
  });
});

describe('serving', () => {
  test('prints the address, warns that another port starts empty, and types and caches each file', async () => {
    write('build/_app/immutable/a b.wasm', 'bytes');
    const { url, greeting } = await serve();
    expect(greeting).toContain(`running at ${url}`);
    expect(greeting).toMatch(/starts empty.*http:\/\/127\.0\.0\.1:7273\//);

    const page = await fetch(`${url}?from=link`);
    expect(await page.text()).toBe('<title>Easel</title>');
    expect(page.headers.get('cache-control')).toBe('no-cache');
    const { headers } = await fetch(`${url}_app/immutable/a%20b.wasm`, { method: 'HEAD' });
    expect(headers.get('content-type')).toBe('application/wasm');
    expect(headers.get('cache-control')).toContain('immutable');
    expect((await fetch(url, { method: 'POST' })).status).toBe(405);
  });

  test('closes every connection to the sandbox’s relay, but for the patterns in its address', async () => {
    write('build/sandbox/relay.html', '');
    const { url } = await serve();
    const allowlist = async (path: string) => (await fetch(url + path)).headers.get('connection-allowlist');
    expect(await allowlist('sandbox/relay.html')).toBe('();redirects=allow');
    const patterns = ['https://a.test/\\?', 'x");webrtc=allow', 'line\r\nbreak', 'é'];
    expect(
      await allowlist(`sandbox/relay.html?${new URLSearchParams(patterns.map((each) => ['allow', each]))}`),
    ).toBe(String.raw`("https://a.test/\\?" "x\");webrtc=allow");redirects=allow`);
    expect([await allowlist('sandbox/relay.html?open'), await allowlist('')]).toEqual([null, null]);
  });

  test('serves nothing but the files of the build', async () => {
    write('build-notes/note.txt', 'private');
    write('build/icons/icon.svg', '<svg/>');
    const { port } = await serve();
    const paths = [
      '/../package.json',
      '/..%2fpackage.json',
      '/..%2fbuild-notes/note.txt',
      '/%',
      '/%00',
      '//',
      '/icons',
    ];
    for (const path of paths) {
      const [response] = await once(get({ host: '127.0.0.1', port, path }), 'response');
      expect([path, response.resume().statusCode]).toEqual([path, 404]);
    }
  });

  test('says what to do when the port is taken', async () => {
    const { port, release } = await holdPort();
    const { status, stderr } = run('--port', port);
    await release();
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`Port ${port} is taken.*--port.*starts empty`, 's'));
  });

  test('says so when there is no build', () => {
    rmSync(join(folder, 'build'), { recursive: true });
    expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining('npm run build') });
  });
});
