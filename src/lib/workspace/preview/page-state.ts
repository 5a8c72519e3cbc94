/** What a `LivePage` is given, and what it tells its viewer. */
import type { LogEntry, Message } from '$lib/sandbox/preview/messages';
import type { Workspace } from '../files/workspace';

export interface PageSource {
  workspace: Workspace;
  /** The id of the page's file. */
  id: string;
  /** The hash of the content on show, when that is an earlier revision's. */
  revision?: string;
}

export interface PageListener {
  /** The page is starting again, so its earlier errors no longer apply. */
  onrun(): void;
  onlog(entry: LogEntry): void;
  /** The user followed a link to a workspace file. */
  onopen(path: string): void;
  /** Hears every message of the page's runtime, all of which are untrusted. */
  onmessage?(message: Message): void;
}

export interface PageContent {
  container: HTMLElement;
  path: string;
  html: string;
  /** Without this the page is drawn, and none of its scripts start. */
  scripts: boolean;
}

export interface PageState {
  /** Someone else wrote the page and its frame is not sealed, so it is not shown until the user allows that. */
  held: boolean;
  /** The addresses that it wants and may not load, by host. */
  wanted: Map<string, string[]>;
  /** It asks because someone else changed it after the user's consent. */
  changed?: boolean;
  /** An allowed host that redirects to one that is not. */
  redirecting?: string;
  failure?: string;
  /** It is being compiled, or waits for the download of a library. */
  building?: boolean;
  /** The path of the page that `back` leads to. */
  previous?: string;
  /** Its `localStorage` holds something that `clearData` would delete. */
  hasData?: boolean;
  /** The file that the page last offered for download. */
  offer?: File;
}
