/** What the page and the worker that builds previews say to each other. */
import type { Bytes } from '$lib/base/bytes';
import type { LogEntry } from '../messages';

export interface BundleOptions {
  /** Makes an endless loop end with an error. */
  guardLoops: boolean;
  /** Gives each element `data-easel-source="path:line"`. */
  markSources: boolean;
  /** Loads each inline classic script from an address, since WebKit hides the errors of one in the markup. */
  externalScripts?: boolean;
}

export interface FoundFile {
  path: string;
  bytes: Bytes;
}

/** What only the page can do for the worker, since it has the workspace and the engines. */
export interface BuildHost {
  /** Reads the first of these paths that is a file. */
  readFirst(paths: string[]): Promise<FoundFile | undefined>;
  /** Decodes text that is not UTF-8. */
  decode(bytes: Bytes): Promise<string>;
  librarySummary(missing: string): Promise<string>;
  loadAddress(href: string): Promise<string | undefined>;
  loadCompiler(): Promise<WebAssembly.Module>;
}

/** A page with its own files inlined. The libraries are too large to pass through the worker for every edit. */
export interface Bundle {
  /** The markup before and after the place for the libraries and Tailwind. */
  markup: [string, string];
  /** The data block of its own scripts, which is empty if it has none. */
  scripts: string;
  /** It has a classic script or a handler in its markup. */
  hasInlineCode: boolean;
  /** The import names of the libraries that it needs. */
  libraries: string[];
  needsTailwind: boolean;
  files: string[];
  addresses: string[];
  problems: LogEntry[];
}
