/** A real bare Git repository in a temporary folder. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A file's content, or that with its mode. A submodule's content is its commit's id, and null deletes a file. */
export type Files = Record<
  string,
  string | Uint8Array | { content: string | Uint8Array; mode: string } | null
>;

export interface Entry {
  mode: string;
  type: string;
  sha: string;
  size?: number;
  path: string;
}

const AUTHOR = { name: 'Test User', email: 'user@example.com' };

/** A content in the input of `git fast-import`. */
const data = (content: string | Uint8Array) => [`data ${Buffer.byteLength(content)}\n`, content, '\n'];

export class BareRepository {
  /** `git clone` and `git push` take it as an address. */
  readonly folder = mkdtempSync(join(tmpdir(), 'easel-github-'));
  #objects = new Map<string, { type: string; content: Buffer }>();

  constructor(readonly defaultBranch: string) {
    this.git('init', '--quiet', '--bare', '--template=', `--initial-branch=${defaultBranch}`);
  }

  /** Runs Git, and gives what it printed without the last line end. */
  git(...args: string[]): string {
    return this.run(args).toString().replace(/\n$/, '');
  }

  /** Gives undefined where Git fails. */
  ask(...args: string[]): string | undefined {
    try {
      return this.git(...args);
    } catch {
      return undefined;
    }
  }

  run(args: string[], input?: string | Uint8Array): Buffer {
    const env = {
      PATH: process.env.PATH,
      GIT_DIR: this.folder,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_AUTHOR_NAME: AUTHOR.name,
      GIT_AUTHOR_EMAIL: AUTHOR.email,
      GIT_COMMITTER_NAME: AUTHOR.name,
      GIT_COMMITTER_EMAIL: AUTHOR.email,
    };
    return execFileSync('git', args, { cwd: this.folder, env, input, stdio: 'pipe', maxBuffer: Infinity });
  }

  get isEmpty(): boolean {
    return this.git('for-each-ref', '--count=1', 'refs/heads') === '';
  }

  /** The id that a full name, such as refs/heads/main, points to. */
  ref(name: string): string | undefined {
    return this.ask('show-ref', '--verify', '--hash', name);
  }

  /** Commits to a branch, as somebody else's push would. A new branch starts from the default one. */
  push(files: Files, { branch = this.defaultBranch, message = 'Change files' } = {}): string {
    const parent = this.ref(`refs/heads/${branch}`) ?? this.ref(`refs/heads/${this.defaultBranch}`);
    const changes = Object.entries(files).flatMap(([path, file]) => {
      const quoted = `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
      if (file === null) return [`D ${quoted}\n`];
      const { content, mode } =
        typeof file === 'object' && 'mode' in file ? file : { content: file, mode: '100644' };
      return mode === '160000'
        ? [`M ${mode} ${String(content)} ${quoted}\n`]
        : [`M ${mode} inline ${quoted}\n`, ...data(content)];
    });
    const stream = [
      `commit refs/heads/${branch}\ncommitter ${AUTHOR.name} <${AUTHOR.email}> now\n`,
      ...data(message),
      parent ? `from ${parent}\n` : '',
      ...changes,
    ];
    this.#import(stream);
    return this.git('rev-parse', `refs/heads/${branch}`);
  }

  #import(stream: (string | Uint8Array)[]): string {
    const input = Buffer.concat(stream.map((part) => Buffer.from(part)));
    return this.run(['fast-import', '--quiet', '--date-format=now'], input).toString();
  }

  /** All objects are read at once, because a process for each would take seconds for thousands of files. */
  object(sha: string): { type: string; content: Buffer } | undefined {
    if (this.#objects.has(sha)) return this.#objects.get(sha);
    const all = this.run(['cat-file', '--batch', '--batch-all-objects']);
    for (let at = 0; at < all.length;) {
      const start = all.indexOf('\n', at) + 1;
      const [id = '', type = '', size] = all.toString('latin1', at, start - 1).split(' ');
      at = start + Number(size) + 1;
      this.#objects.set(id, { type, content: all.subarray(start, at - 1) });
    }
    return this.#objects.get(sha);
  }

  list(tree: string, ...options: string[]): Entry[] {
    const lines = this.git('ls-tree', '-z', '--long', ...options, tree).split('\0');
    return lines.slice(0, -1).map((line) => {
      const tab = line.indexOf('\t');
      const [mode = '', type = '', sha = '', size] = line.slice(0, tab).split(/ +/);
      return { mode, type, sha, path: line.slice(tab + 1), ...(type === 'blob' && { size: Number(size) }) };
    });
  }

  /** Gives their ids. One process writes them all, for the same reason. */
  writeBlobs(contents: (string | Uint8Array)[]): string[] {
    const stream = contents.flatMap((content) => ['blob\nmark :1\n', ...data(content), 'get-mark :1\n']);
    return this.#import(stream).split('\n').slice(0, -1);
  }

  /** An entry whose id is null is deleted. */
  writeTree(base: string | undefined, entries: { path: string; mode: string; sha: string | null }[]): string {
    this.git('read-tree', base ?? '--empty');
    const lines = entries.map(
      ({ path, mode, sha }) => `${sha ? `${mode} ${sha}` : `0 ${'0'.repeat(40)}`}\t${path}\0`,
    );
    this.run(['update-index', '-z', '--index-info'], lines.join(''));
    return this.git('write-tree');
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
