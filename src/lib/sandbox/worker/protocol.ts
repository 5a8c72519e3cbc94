/* What the page and the sandbox's workers ask of each other. The page checks all that a worker sends. */
import type { Bytes } from '$lib/base/bytes';
import type { FileChanges, FileReport } from '../changes';
import type { Content, ContentSource } from '../contents';
import type { GitRequest, GitResult } from '../git';
import type { HttpRequest, HttpResponse } from '../http';
import type { ScriptLanguage } from '../languages';
import type { Output } from '../output';
import type { Script } from '../runtime';
import type { ShellReport } from '../saved-shell';

export interface RunReport extends FileChanges {
  exitCode: number;
  /** The memory that the worker still holds, and whether the script hit the limit. */
  memory?: { bytes: number; exhausted: boolean };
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
export interface RunHost extends ContentSource {
  write(output: Output): void;
  /** A secret line is neither shown nor kept. */
  readLine(secret?: boolean): Promise<string | null>;
  noteFiles(report: FileReport): void;
  noteShell(report: ShellReport): void;
  /** Names what is being loaded, which pauses the time limits. Null resumes them. */
  setLoading(what: string | null): void;
  /** The script has to be run again for each answer, because this browser cannot pause it. */
  noteReplay(): void;
  /** Resolves once the user has answered any question about this address, so that a request's time limit can start after it. */
  awaitPermission(url: string): Promise<void>;
  request(request: HttpRequest): Promise<HttpResponse>;
  git(request: GitRequest<Content>): Promise<GitResult>;
}

export interface WorkerHost extends RunHost {
  /** Loads a file of a runtime, or a package, by its name. */
  loadFile(name: string): Promise<Bytes>;
  /** Gives a package that JavaScript can import, as a CommonJS module. */
  loadJavaScriptPackage(name: string): Promise<string>;
}
