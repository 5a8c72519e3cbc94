import { messageOf } from '$lib/domain/errors';
import { newId } from '$lib/domain/ids';
import { linkedPath } from '$lib/domain/links';
import { mediaTypeOf } from '$lib/domain/media-types';
import { openFrame } from './frame';
import { Bundle, remoteHost, type ReadFile } from './preview/bundle';
import pageScript from './preview/page-script.js?raw';

export type { ReadFile };

const INLINE_HANDLER = /(?<=\s)(?=on[a-z]+\s*=)/gi;

export interface PageOptions {
  container: HTMLElement;
  path: string;
  html: string;
  read: ReadFile;
  /** Without this the page is drawn, and none of its scripts start. */
  scripts: boolean;
  network: boolean;
  signal: AbortSignal;
  onerror(message: string): void;
  /** The page wants something from this host. */
  onhost(host: string): void;
  /** The user followed a link to a workspace file. */
  onopen(path: string): void;
}

/** Shows an HTML file in the isolated frame until `signal` aborts. */
export async function showPage(options: PageOptions): Promise<void> {
  const { container, path, network, signal } = options;
  // The app's policy would report each inline handler as it is parsed, so they go under another name until then.
  const mask = `x${newId()}`;
  const page = new DOMParser().parseFromString(options.html.replace(INLINE_HANDLER, mask), 'text/html');
  const bundle = new Bundle(options.read);
  await bundle.fill(page, path);
  if (signal.aborted) return;
  for (const host of bundle.hosts) options.onhost(host);
  for (const file of bundle.missing) options.onerror(`${path} names ${file}, which is not in the workspace.`);

  const markup = page.documentElement.outerHTML.replaceAll(mask, '');
  // The base keeps `#section` links inside the page.
  const html = `<base href="about:srcdoc">${prologue(options.scripts)}${markup}`;
  const frame = openFrame({ html, network, container, title: `Preview of ${path}` });
  signal.addEventListener('abort', () => frame.remove());
  frame.port.onmessage = (event) => {
    answer(event, options).catch((error: unknown) => options.onerror(messageOf(error)));
  };
  await frame.loaded;
}

function prologue(scripts: boolean): string {
  if (scripts) return `<script>${pageScript}</script>`;
  const nonce = newId();
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'nonce-${nonce}'">`;
  return `${policy}<script nonce="${nonce}">${pageScript}</script>`;
}

async function answer({ data, ports }: MessageEvent<unknown>, options: PageOptions): Promise<void> {
  const { error, blocked, open, read } = Object(data) as Record<string, unknown>;
  if (typeof error === 'string') options.onerror(error.slice(0, 2000));
  if (typeof blocked === 'string') {
    const host = remoteHost(blocked);
    if (host) options.onhost(host);
  }
  if (typeof open === 'string') {
    const path = linkedPath(open, options.path);
    if (path === undefined)
      options.onerror(`A preview does not follow links to the web: ${open.slice(0, 200)}`);
    else if (navigator.userActivation.isActive) options.onopen(path);
  }
  if (typeof read === 'string') {
    const path = linkedPath(read, options.path) ?? '';
    const bytes = await options.read(path);
    ports[0]?.postMessage(bytes && new Blob([bytes], { type: mediaTypeOf(path) }));
  }
}
