/* What the page and the sandbox's workers ask of each other. The page checks all that a worker sends. */
import type { Bytes } from '$lib/base/bytes';
import type { FileChanges } from '../changes';
import type { ScriptLanguage } from '../languages';
import type { Output } from '../output';
import type { Script } from '../runtime';

export interface HttpRequest {
  url: string;
  method: string;
  headers: [string, string][];
  body: Bytes | null;
}

export interface HttpResponse {
  url: string;
  status: number;
  statusText: string;
  headers: [string, string][];
  body: Bytes;
}

export interface RunReport extends FileChanges {
  exitCode: number;
  /** What the worker still holds, and whether the script was refused more. */
  memory?: { bytes: number; exhausted: boolean };
}

/** How a running script's changes differ from those that it last reported. */
export interface FileReport extends FileChanges {
  /** Paths that are no longer among the changes. */
  reverted: string[];
}

export interface ScriptWorker {
  /** Starts a language's runtime ahead of its first run. */
  preload(language: ScriptLanguage): Promise<void>;
  run(language: ScriptLanguage, script: Script): Promise<RunReport>;
}

export interface NetworkWorker {
  request(request: HttpRequest, redirect: 'follow' | 'manual'): Promise<HttpResponse>;
}

/** The page's side of one run. */
export interface RunHost {
  write(output: Output): void;
  /** A secret line is neither shown nor kept. */
  readLine(secret?: boolean): Promise<string | null>;
  noteFiles(report: FileReport): void;
  /** Names what is being loaded, which stops the clock, or null when the script goes on. */
  setLoading(what: string | null): void;
  /** The script has to be run again for each answer, because this browser cannot pause it. */
  noteReplay(): void;
  /** Resolves once the user has answered any question about this address, so that a request's time limit can start after it. */
  awaitPermission(url: string): Promise<void>;
  request(request: HttpRequest): Promise<HttpResponse>;
}

export interface WorkerHost extends RunHost {
  /** A part of an interpreter, or a package, by its file name. */
  loadFile(name: string): Promise<Bytes>;
}
