/* What a Node process, which is a worker of its own, and the script worker that started it say to each other. */
import type { Bytes } from '$lib/base/bytes';
import { WORKSPACE } from '../resolve-path';
import type { FileTree, Script } from '../runtime';
import type { FileChanges, FileReport } from '../changes';
import type { ReaderState } from '../content-reader';
import type { Pack, Row, StoredFile } from '../contents';
import type { HttpRequest, HttpResponse } from '../http';

/** The release of Node whose behaviour the built-in modules follow. */
export const NODE_VERSION = 'v22.12.0';

/** Node's status when its heap is full. */
export const OUT_OF_MEMORY = 134;

/** The first message to a process. All paths are absolute. */
export interface Launch extends Pick<Script, 'code' | 'mode' | 'input'> {
  path: string;
  /** The code is not a file's, as with `node -e`. */
  inline: boolean;
  /** The code is TypeScript, whatever its name. */
  typescript: boolean;
  args: string[];
  env: Record<string, string>;
  cwd: string;
  files: FileTree;
  folders: string[];
  /** Some stored files are not in the pack, so the process may have to be started again for one. */
  lacksFiles: boolean;
  /** What the earlier starts got, if there were any. */
  recording?: Recording;
  /** How far `node --test` has come, after its first file. */
  tests?: TestProgress;
}

/** The random values and times that a process got, in order. */
export interface Recording {
  timeOrigin: number;
  /** Each kind is kept apart, since the next start may take more of one and fewer of another. */
  values: Record<'random' | 'byte' | 'time' | 'date', number[]>;
}

/** What the process of one test file hands to the next. */
export interface TestProgress {
  files: string[];
  results: TestResults;
}

export interface TestResults {
  counts: Record<'tests' | 'suites' | 'pass' | 'fail' | 'cancelled' | 'skipped' | 'todo', number>;
  failures: string[];
  /** As `Date.now()` gives it. */
  startedAt: number;
}

export type Compiled =
  { code: string; map: string } | { error: { message: string; line: number; column: number } };

/** What a process may ask for. */
export interface Services {
  /** More of standard input, or no bytes at its end. */
  readInput(): Promise<Bytes>;
  awaitPermission(url: string): Promise<void>;
  request(request: HttpRequest): Promise<HttpResponse>;
  readRow(file: StoredFile): Promise<Row>;
  readPack(): Promise<Pack>;
  compile(typescript: string): Promise<Compiled>;
  /** One of `PACKAGES`, as a CommonJS module. */
  loadPackage(name: string): Promise<string>;
}

/** The packages that scripts can import, from the copies that pages use. */
export const PACKAGES = ['lodash', 'papaparse'];

export interface Write {
  stream: 'stdout' | 'stderr';
  data: string | Bytes;
}

export interface Exit {
  exitCode: number;
  /** New contents by absolute path. Null is a deletion. */
  changed: FileChanges['changed'];
  folders: string[];
  inputRead: number;
  outOfMemory: boolean;
  /** Given while `node --test` has further files. */
  tests?: TestProgress;
}

/** A file, the whole pack, or all of standard input. */
export type Need = StoredFile | 'pack' | 'input';

export type FromProcess =
  | { type: 'call'; id: number; service: keyof Services; argument: unknown }
  | { type: 'output'; writes: Write[] }
  /** Changes to the workspace so far, by relative path. */
  | { type: 'files'; report: FileReport }
  /** The script cannot wait for what it needs. It has stopped, and must be started again. */
  | { type: 'needs-restart'; need: Need; recording: Recording | undefined }
  /** Sent in its name when the browser has ended it, as it does when a heap is full. */
  | { type: 'crashed' }
  | ({ type: 'exit' } & Exit);

export type ToProcess =
  | { type: 'launch'; launch: Launch; reader: ReaderState }
  | { type: 'reply'; id: number; value?: unknown; error?: string };

/** The files under `/workspace`, by relative path. */
export function workspaceOf(files: FileTree): FileTree {
  const prefix = `${WORKSPACE}/`;
  return new Map(
    [...files].flatMap(([path, bytes]) =>
      path.startsWith(prefix) ? [[path.slice(prefix.length), bytes]] : [],
    ),
  );
}
