/** The part of GitHub's REST API that reads a repository, on a loopback port. It has `acme/app`, with one branch. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';

type Files = Record<string, string>;

/** With a token, the repository is private. */
export async function startGitHub(files: Files, { branch = 'main', token = '' } = {}) {
  const blobs = Object.entries(files).map(([path, text], index) => ({
    path,
    sha: `b${index}`,
    bytes: Buffer.from(text),
  }));
  const tree = blobs.map(({ path, sha, bytes }) => ({
    path,
    sha,
    type: 'blob',
    mode: '100644',
    size: bytes.length,
  }));
  const routes = new Map<string, object>([
    ['', { default_branch: branch }],
    [`/branches/${branch}`, { commit: { sha: 'c0' } }],
    ['/git/trees/c0?recursive=1', { tree, truncated: false }],
    ...blobs.map(
      ({ sha, bytes }) => [`/git/blobs/${sha}`, { content: `${bytes.toString('base64')}\n` }] as const,
    ),
  ]);
  const paths: string[] = [];
  const server = createServer(({ method, url = '', headers }, response) => {
    response.setHeader('access-control-allow-origin', '*');
    if (method === 'OPTIONS')
      return void response.writeHead(204, { 'access-control-allow-headers': 'authorization' }).end();
    paths.push(url);
    const known = !token || headers.authorization === `Bearer ${token}`;
    const body = known && routes.get(url.replace('/repos/acme/app', ''));
    response
      .writeHead(body ? 200 : !known && headers.authorization ? 401 : 404)
      .end(JSON.stringify(body || {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => void server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, paths, close };
}

/** The files after the real `git apply` has been given the patch. */
export function gitApply(files: Files, patch: string): Files {
  const folder = mkdtempSync(join(tmpdir(), 'easel-patch-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'], {
      cwd: folder,
      input: patch,
    });
    const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
