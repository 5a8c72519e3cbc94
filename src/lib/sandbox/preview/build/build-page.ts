import { newId } from '$lib/base/ids';
import type { LogEntry } from '../messages';
import { Bundle, type ReadFile } from './bundle';

const INLINE_HANDLER = /(?<=\s)(?=on[a-z]+\s*=)/gi;

/** A page with the workspace files and libraries that it refers to inlined. */
export interface Page {
  path: string;
  markup: string;
  /** The web addresses that it names. */
  addresses: string[];
  /** What is wrong before it even runs, such as a file that it names and the workspace lacks. */
  problems: LogEntry[];
}

export async function buildPage(path: string, html: string, read: ReadFile): Promise<Page> {
  // The app's policy would report each inline handler as it is parsed, so handlers are renamed until parsing is done.
  const mask = `x${newId()}`;
  const page = new DOMParser().parseFromString(html.replace(INLINE_HANDLER, mask), 'text/html');
  const bundle = new Bundle(read);
  await bundle.fill(page, path);
  return {
    path,
    markup: page.documentElement.outerHTML.replaceAll(mask, ''),
    addresses: [...bundle.addresses],
    problems: [...bundle.missing].map((file) => ({
      level: 'error',
      text: `${path} names ${file}, which is not in the workspace.`,
    })),
  };
}
