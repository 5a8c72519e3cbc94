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
  /** What its `localStorage` and `sessionStorage` start with. */
  items: Record<StorageName, [key: string, value: string][]>;
}

export type StorageName = 'localStorage' | 'sessionStorage';

/** A message in either direction. Each of its fields is a request or a report. */
export type Message = Record<string, unknown>;

/** The event by which the runtime gives an extension its port. */
export const EXTENSION_EVENT = 'easel-extension';
