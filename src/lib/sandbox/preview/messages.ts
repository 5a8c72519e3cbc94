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

/** What the runtime is told before the page starts. */
export interface RuntimeSettings {
  /** The page may load these exact addresses, and no more of their hosts. */
  addresses: string[];
}
