import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { mediaTypeOf } from '$lib/domain/file-kinds';
import { linkedPath } from '$lib/domain/links';
import { openPageFrame } from '../frame/page-frame';
import type { FrameNetwork } from '../frame/policy';
import { closedPagesDrained, PageConnection } from './connection';
import type { LogEntry, Message } from './messages';
import { PageNetwork, type NetworkListener } from './page-network';
import { loadRuntime, prologue } from './prologue';
import { entryIn, fileIn, suffixOf } from './reports';
import { changesIn, STORAGE_FULL, type PageStorage } from './storage-items';

export type ReadFile = (path: string) => Promise<Bytes | undefined>;

/** What showing needs of the result of `buildPage`. */
interface Page {
  path: string;
  markup: string;
  addresses: string[];
  warm?: { warmUp: string; markup: string };
}

export const LEFT_FRAME = 'The page tried to go to another address, which a preview cannot do.';

export const EDITED = new Error('The page was edited.');

/** A script of the app's own that runs in the frame, after the runtime and before the page. */
export interface PageExtension {
  /**
   * The body of a function, in which `connected` is a `Promise<MessagePort>` for `port`. It is inlined, so it must not
   * hold `</script` or `<!--`.
   */
  script: string;
  /** It is transferred to the frame, which may be before the page has loaded. */
  port: MessagePort;
}

export interface PageOptions extends NetworkListener {
  container: HTMLElement;
  /** Answers every request that the running page makes for a workspace file. */
  read: ReadFile;
  /** Without this the page is drawn, and none of its scripts start. */
  scripts: boolean;
  network: FrameNetwork;
  /** If its reason is `EDITED`, the page stays on screen until the next one in the container has painted. */
  signal: AbortSignal;
  /** Keeps a frame ready for the page's next version. */
  expectsEdits?: boolean;
  /** The user can see and work the page, so it may ask them with `confirm` and the like. */
  isInteractive?: boolean;
  /** The `?query` and `#fragment` of the page's address. */
  suffix?: string;
  /** Its `localStorage`. Without this, that starts empty and ends with the page. */
  storage?: PageStorage;
  sessionStorage?: PageStorage;
  extension?: PageExtension;
  /** Decides, before any of the page is parsed in its frame, whether it is shown there. */
  admit(sealed: boolean): boolean;
  onlog(entry: LogEntry): void;
  /** The page was closed, because it or another one stopped responding. */
  onevicted(): void;
  /** A link or a script leads to a workspace path, which may be a folder's. For a reload it is the page's own. */
  onopen(path: string, suffix: string): void;
  /** The page has changed its query or fragment without loading again. */
  onmove?(suffix: string): void;
  /** The page went back from the first entry of its history. */
  onback?(): void;
  /** The page has navigated its frame to somewhere that it may not go, and is gone. */
  onleft?(): void;
  /** The page says that it has opened one of the browser's dialogs, or that this has closed. */
  ondialog?(isOpen: boolean): void;
  /** The page offers the user a file to save. */
  ondownload?(file: File): void;
  /** Receives the function that posts to the runtime's `onMessage`. */
  onconnect?(post: (message: Message) => void): void;
  /** Hears every message of the runtime, all of which are untrusted. */
  onmessage?(message: Message): void;
}

/** Whether a link is a valid one to the web or to another app, as with `mailto:`. */
function leadsOutside(href: string): boolean {
  return URL.canParse(href.replace(/^\/\//, 'https://'));
}

/** Shows a page in the isolated frame until `signal` aborts. */
export async function showPage(page: Page, options: PageOptions): Promise<void> {
  const { container, signal, scripts, extension, isInteractive, suffix = '' } = options;
  const [runtime] = await Promise.all([loadRuntime(), closedPagesDrained()]);
  if (signal.aborted) return;
  const network = new PageNetwork(options.network, options);
  const fail = (text: string): void => options.onlog({ level: 'error', text });
  let usesStorage = false;
  const connection = new PageConnection({
    onmessage(message, reply) {
      save(options.storage, message.localStorage);
      save(options.sessionStorage, message.sessionStorage);
      if (!signal.aborted) answer(message, reply).catch((error: unknown) => fail(messageOf(error)));
    },
    onreload: () => options.onopen(page.path, suffix),
    onleft() {
      fail(LEFT_FRAME);
      options.onleft?.();
    },
  });
  if (extension) connection.post({ extension: true }, [extension.port]);
  options.onconnect?.((message) => connection.post(message));

  const frame = openPageFrame({
    container,
    network: network.allowed,
    title: `Preview of ${page.path}`,
    onevicted: options.onevicted,
    warmUp: options.expectsEdits && scripts ? page.warm?.warmUp : undefined,
    modals: isInteractive && scripts,
    html(sealed, isWarm) {
      if (!sealed) network.dropAddresses();
      for (const address of page.addresses) network.noteRequest(address);
      if (!options.admit(sealed)) return undefined;
      const items = {
        localStorage: [...(options.storage?.items() ?? [])],
        sessionStorage: [...(options.sessionStorage?.items() ?? [])],
      };
      const { addresses } = network.allowed;
      const settings = { addresses, items, suffix, isInteractive, path: page.path, token: connection.token };
      const { markup } = (isWarm && page.warm) || page;
      return prologue({ runtime, settings, scripts, sealed, extension: extension?.script }) + markup;
    },
  });
  signal.addEventListener('abort', () => {
    connection.close(usesStorage);
    if (signal.reason === EDITED) {
      connection.post({ retired: true });
      frame.retire();
    } else frame.remove();
    network.close();
  });

  function save(storage: PageStorage | undefined, sent: unknown): void {
    if (!storage || !sent) return;
    usesStorage = true;
    if (!storage.change(changesIn(sent)) && !signal.aborted) fail(`A change was not saved. ${STORAGE_FULL}`);
  }

  function follow(href: string): void {
    const path = linkedPath(href, page.path);
    if (path !== undefined) return options.onopen(path, suffixOf(href));
    const shown = href.slice(0, 200);
    if (!leadsOutside(href)) return fail(`The address of this link is not valid: ${shown}`);
    // The link will work outside a preview, so there is nothing to mend.
    const target = /^(https?:|\/\/)/i.test(href) ? 'the web' : 'other apps';
    options.onlog({ level: 'warn', text: `A preview does not follow links to ${target}: ${shown}` });
  }

  async function readBlob(href: string): Promise<Blob | undefined> {
    const path = linkedPath(href, page.path) ?? '';
    const bytes = await options.read(path);
    return bytes && new Blob([bytes], { type: mediaTypeOf(path) });
  }

  async function answer(message: Message, reply?: MessagePort): Promise<void> {
    const { log, blocked, directive, requested, open, moved, back, offer, read, download } = message;
    if (message.painted) frame.reveal();
    if (typeof message.asking === 'boolean') {
      frame.setAsking(message.asking);
      options.ondialog?.(message.asking);
    }
    if (log) options.onlog(entryIn(log));
    if (typeof blocked === 'string' && typeof directive === 'string') network.noteRequest(blocked, directive);
    if (typeof requested === 'string' && typeof directive === 'string')
      network.noteAttempt(requested, directive);
    if (typeof open === 'string') follow(open);
    if (typeof moved === 'string') options.onmove?.(suffixOf(moved));
    if (back) options.onback?.();
    if (offer) options.ondownload?.(fileIn(offer));
    options.onmessage?.(message);
    const downloading = typeof download === 'string' && network.download(download);
    if (downloading) reply?.postMessage(await downloading);
    if (typeof read === 'string') {
      const blob = await readBlob(read);
      // Reading the file may have narrowed what the page may reach, and so ended it.
      if (!signal.aborted) reply?.postMessage(blob);
    }
  }

  await frame.loaded;
}
