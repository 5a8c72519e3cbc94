import { messageOf } from '$lib/base/errors';
import { mediaTypeOf } from '$lib/domain/file-kinds';
import { linkedPath } from '$lib/domain/links';
import { openPageFrame } from '../frame/frame';
import { NetworkLink } from '../frame/network';
import { fitToQuery, webAddress, type FrameNetwork } from '../frame/policy';
import type { Page } from './build/build-page';
import type { ReadFile } from './build/bundle';
import type { LogEntry } from './messages';
import { loadRuntime, prologue } from './prologue';

export type { ReadFile };

/** What these directives block stays blocked whatever the user allows. */
const ALWAYS_CLOSED = /^(frame-src|child-src|object-src|worker-src|form-action)/;

export interface PageOptions {
  container: HTMLElement;
  /** Answers the page's own `fetch` of a workspace file. */
  read: ReadFile;
  /** Without this the page is drawn, and none of its scripts start. */
  scripts: boolean;
  network: FrameNetwork;
  signal: AbortSignal;
  /** Decides, before any of the page is parsed in its frame, whether it is shown there. */
  admit(sealed: boolean): boolean;
  onlog(entry: LogEntry): void;
  /** The page was closed, because it or another one stopped responding. */
  onevicted(): void;
  /** The page wants something that `network` does not cover. */
  onblocked(address: URL): void;
  /**
   * In a sealed frame, the page reports a request to an allowed host. A false report gains it nothing, since it could
   * have made the request.
   */
  onloaded(address: URL): void;
  /** An allowed address leads to a host that is not allowed. Browsers do not tell which. */
  onredirect(from: URL): void;
  /** The user followed a link to a workspace file. */
  onopen(path: string): void;
}

/** Shows a page in the isolated frame until `signal` aborts. */
export async function showPage(page: Page, options: PageOptions): Promise<void> {
  const { container, signal, scripts } = options;
  const runtime = await loadRuntime();
  if (signal.aborted) return;
  let network = fitToQuery(options.network);
  const link = new NetworkLink();
  const frame = openPageFrame({
    container,
    network,
    title: `Preview of ${page.path}`,
    onevicted: options.onevicted,
    html(sealed) {
      if (!sealed) network = { ...network, addresses: [] };
      for (const address of page.addresses) noteRequest(address);
      if (!options.admit(sealed)) return undefined;
      return prologue({ runtime, settings: { addresses: network.addresses }, scripts, sealed }) + page.markup;
    },
  });
  signal.addEventListener('abort', () => {
    frame.remove();
    link.close();
  });

  /** Reports an address that the page may not load. `directive` is set if the content policy has blocked it. */
  function noteRequest(address: string, directive?: string): void {
    const url = webAddress(address);
    if (!url || ALWAYS_CLOSED.test(directive ?? '')) return;
    const isExact = directive !== 'connect-src' && network.addresses.includes(url.href);
    if (!isExact && !network.hosts.includes(url.host)) options.onblocked(url);
    else if (directive) options.onredirect(url);
  }

  function noteAttempt(address: string, directive: string): void {
    const url = webAddress(address);
    if (!url?.protocol.startsWith('http') || ALWAYS_CLOSED.test(directive)) return;
    if (network.hosts.includes(url.host)) options.onloaded(url);
    // An address that differs from an exact one only in its query passes the policy. The allowlist then stops it, and reports nothing.
    else noteRequest(address);
  }

  function download(url: string): Promise<object> {
    const hosts = [...network.hosts, ...network.addresses.map((address) => new URL(address).host)];
    return link
      .request({ url, method: 'GET', headers: [], body: null }, hosts)
      .catch((error: unknown) => ({ failure: messageOf(error) }));
  }

  async function answer({ data, ports: [reply] }: MessageEvent<unknown>): Promise<void> {
    const message = Object(data) as Record<string, unknown>;
    const { log, blocked, directive, requested, open, read, download: wanted } = message;
    if (log) options.onlog({ level: 'error', text: String(Object(log).text).slice(0, 2000) });
    if (typeof blocked === 'string' && typeof directive === 'string') noteRequest(blocked, directive);
    if (typeof requested === 'string' && typeof directive === 'string') noteAttempt(requested, directive);
    if (typeof open === 'string') follow(open, page.path, options);
    if (typeof wanted === 'string' && network.addresses.includes(wanted))
      reply?.postMessage(await download(wanted));
    if (typeof read === 'string') {
      const path = linkedPath(read, page.path) ?? '';
      const bytes = await options.read(path);
      if (!signal.aborted) reply?.postMessage(bytes && new Blob([bytes], { type: mediaTypeOf(path) }));
    }
  }

  frame.port.onmessage = (event) => {
    answer(event).catch((error: unknown) => options.onlog({ level: 'error', text: messageOf(error) }));
  };
  await frame.loaded;
}

function follow(href: string, from: string, options: PageOptions): void {
  const path = linkedPath(href, from);
  if (path === undefined)
    options.onlog({
      level: 'error',
      text: `A preview does not follow links to the web: ${href.slice(0, 200)}`,
    });
  else if (navigator.userActivation.isActive) options.onopen(path);
}
