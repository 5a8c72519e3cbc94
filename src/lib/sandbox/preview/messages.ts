/** What a previewed page and the app say to each other. The app must not trust what it receives. */

export interface SourceLocation {
  /** The path of a workspace file. */
  path: string;
  /** Counted from 1. */
  line: number;
}

/** A line in a page's console. */
export interface LogEntry {
  level: 'log' | 'warn' | 'error';
  text: string;
  /** Where in the workspace's own files an error arose. */
  location?: SourceLocation;
  /** The build found a link to a missing file, such as a picture. The rest of the page still runs. */
  isBrokenLink?: true;
}

/** A longer text of an entry is cut. */
export const MAX_LOG_LENGTH = 2000;

/** What the app posts as `picker` while the user selects an element. The last four come from the keyboard. */
export type PickerCommand = 'start' | 'stop' | 'next' | 'previous' | 'parent' | 'choose';

/** What the page sends as `picker`. `text` describes an element. */
export type PickerReport =
  { type: 'ready' | 'cancelled' } | { type: 'pointed' | 'chosen'; text: string; location?: SourceLocation };

/** What the runtime is told before the page starts. */
export interface RuntimeSettings {
  /** The page may load these exact addresses, and no more of their hosts. */
  addresses: string[];
  /** Tells the app which of its pages is connecting. */
  token: string;
  /** The page's workspace path. */
  path: string;
  /** The `?query` and `#fragment` of its address. */
  suffix: string;
  /** The user can see and work the page. */
  isInteractive?: boolean;
  /** What its `localStorage` and `sessionStorage` start with. */
  items: Record<StorageName, [key: string, value: string][]>;
}

export type StorageName = 'localStorage' | 'sessionStorage';

/** A message in either direction. Each of its fields is a request or a report. */
export type Message = Record<string, unknown>;

/** The event by which the runtime gives an extension its port. */
export const EXTENSION_EVENT = 'easel-extension';

/** The last script before the page, and the event by which it lets the runtime hold the parser. */
export const BEFORE_PAGE_EVENT = 'easel-before-page';
export const BEFORE_PAGE_SCRIPT = `document.currentScript.remove(); dispatchEvent(new Event('${BEFORE_PAGE_EVENT}'))`;

/** From this line and column of a script on, its code comes from `sourceLine`. Each further line is one more. */
export type LineMark = [line: number, column: number, sourceLine: number];

/** A script as it runs. One that comes from a workspace file has that file's path, and marks in ascending order. */
export interface PageScript {
  code: string;
  path?: string;
  marks?: LineMark[];
}

/** What build/loader-script.js is given. Scripts go by the name that they have in a stack trace. */
export interface PageScripts {
  modules: Record<string, PageScript>;
  classic: Record<string, Omit<PageScript, 'code'>>;
  /** Further entries for the import map, each with the name of a module or an address. */
  aliases: Record<string, string>;
  /** For the scripts and handlers in the markup, whose lines are counted from the loader's. */
  inline: Omit<PageScript, 'code'>;
}
