import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { Signal, type Unsubscribe } from '$lib/base/signal';
import { isPolicyHost, NO_NETWORK, webAddress } from '$lib/sandbox/frame/policy';
import { buildPage } from '$lib/sandbox/preview/build/build-page';
import type { LogEntry, Message } from '$lib/sandbox/preview/messages';
import { showPage } from '$lib/sandbox/preview/page';
import { readConsents, watchConsents, type Consent } from '$lib/store/device/consents';
import { fileAt } from '../files/lookup';
import type { Workspace } from '../files/workspace';
import {
  accessOf,
  allow,
  ANY_HOST,
  asksAgain,
  keepLoaded,
  MAX_ADDRESS_LENGTH,
  MAX_ADDRESSES,
  stampOf,
  subjectOf,
  type Access,
  type PageFiles,
} from './access';
import { SiteStorage } from './site-storage';

/** The most hosts in one question, so that the user can read it. The rest are asked about afterwards. */
const MAX_HOSTS = 12;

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
}

/** One load of the page, which lasts until it is restarted or closed. */
interface PageLoad {
  content: PageContent;
  controller: AbortController;
  /** Set once the files that the markup names are read. */
  started?: { stamp: string | undefined; access: Access };
  sealed?: boolean;
  post?: (message: Message) => void;
}

/** Shows an HTML file with only the network that it is allowed, and restarts it whenever that or one of its files changes. */
export class LivePage {
  readonly state = new Signal<PageState>({ held: false, wanted: new Map() });
  /** The paths that the page has asked for, each with the hash of the content that it got. */
  readonly #used = new Map<string, string | undefined>();
  readonly #unwatch: Unsubscribe[];
  #consents: Consent[] | undefined;
  #load: PageLoad | undefined;

  constructor(
    private readonly source: PageSource,
    private readonly listener: PageListener,
  ) {
    const { workspace, id } = source;
    // On a first visit to a static host, frames are sealed from the moment that the service worker takes over.
    const retry = (): void => {
      if (this.#load?.sealed === undefined || this.state.value.held) this.#restart();
    };
    const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
    workers?.addEventListener('controllerchange', retry);
    this.#unwatch = [
      () => workers?.removeEventListener('controllerchange', retry),
      workspace.files.subscribe(() => this.#restartIfChanged()),
      watchConsents(workspace.volume.store, subjectOf(workspace, id), (consents) => {
        this.#consents = consents;
        this.#restartIfChanged();
      }),
    ];
  }

  /** The other files that the page has asked for: the hash of each by its path, or undefined if it was missing. */
  get files(): ReadonlyMap<string, string | undefined> {
    return this.#used;
  }

  show(content: PageContent): void {
    this.#used.clear();
    this.#start(content);
  }

  /** Opens the hosts that the state names, and shows a page that is held. */
  allow(): Promise<void> {
    const { held, wanted } = this.state.value;
    return this.#allow(new Map(held ? [...wanted, [ANY_HOST, []]] : wanted));
  }

  /** Allows a host that the user typed in as the target of a redirect. */
  async allowHost(text: string): Promise<void> {
    const host = webAddress(text.includes('//') ? text : `//${text.trim()}`)?.host ?? '';
    if (!isPolicyHost(host) || host === location.host)
      throw new Error('Enter a host, such as cdn.example.com.');
    // A policy ignores the path after a redirect, so these keep it working once only exact addresses load.
    await this.#allow(new Map([[host, [`https://${host}/`, `http://${host}/`]]]));
  }

  /** Posts to the runtime's `onMessage`. A page that restarts knows nothing of earlier messages. */
  post(message: Message): void {
    this.#load?.post?.(message);
  }

  /** Empties the page's `localStorage`, and starts it again. */
  clearData(): void {
    SiteStorage.of(this.source.workspace, this.source.id).clear();
    this.#restart();
  }

  close(): void {
    this.#load?.controller.abort();
    this.#load = undefined;
    for (const stop of this.#unwatch) stop();
  }

  async #allow(recipients: Map<string, string[]>): Promise<void> {
    const started = this.#load?.started;
    if (started) await allow(this.source.workspace, this.source.id, started.stamp, recipients);
  }

  #restart(): void {
    if (this.#load) this.#start(this.#load.content);
  }

  #start(content: PageContent): void {
    this.#load?.controller.abort();
    const load = (this.#load = { content, controller: new AbortController() });
    for (const path of this.#used.keys()) this.#used.set(path, this.#hashOf(path));
    this.state.set({ held: false, wanted: new Map(), building: true });
    this.listener.onrun();
    this.#open(load).catch(
      (error: unknown) => this.#load === load && this.#update({ failure: messageOf(error) }),
    );
  }

  async #open(load: PageLoad): Promise<void> {
    const { workspace, id } = this.source;
    const { container, path, html, scripts } = load.content;
    const { signal } = load.controller;
    const read = (file: string): Promise<Bytes | undefined> => this.#read(file, signal);
    const page = await buildPage(path, html, read);
    await this.#pendingWrites(id);
    const stored = this.#consents ?? (await readConsents(workspace.volume.store, subjectOf(workspace, id)));
    this.#consents ??= stored;
    if (signal.aborted) return;

    this.#update({ building: false });
    const { onlog, onopen } = this.listener;
    for (const problem of page.problems) onlog(problem);
    load.started = { stamp: this.#stamp(), access: this.#access() };
    const refused = new Set<string>();
    const reports = new Map<string, Set<string>>();
    await showPage(page, {
      container,
      scripts,
      signal,
      read,
      onlog,
      onopen: (target) => navigator.userActivation.isActive && onopen(target),
      onmessage: this.listener.onmessage,
      onconnect: (post) => (load.post = post),
      onevicted: () =>
        this.#update({
          failure: 'A page stopped responding, so this preview was closed. Open it again to restart it.',
        }),
      network: load.started.access.network,
      admit: (sealed) => {
        load.sealed = sealed;
        const held = !sealed && !this.#access().unsealed;
        this.#ask({ held });
        return !held;
      },
      onloaded: (address) => {
        const reported = reports.get(address.host) ?? new Set();
        if (signal.aborted || reported.has(address.href) || reported.size >= MAX_ADDRESSES) return;
        reports.set(address.host, reported.add(address.href));
        // An address that cannot be stored is asked for after an edit.
        keepLoaded(workspace, this.#files(), this.#consents ?? [], address).catch(() => undefined);
      },
      onredirect: ({ host }) => this.#update({ redirecting: this.state.value.redirecting ?? host }),
      onblocked: (address) => {
        if (isPolicyHost(address.host) && address.host !== location.host) return this.#noteBlocked(address);
        if (refused.has(address.host) || refused.size >= MAX_HOSTS) return;
        refused.add(address.host);
        onlog({
          level: 'error',
          text: `A preview cannot be allowed to reach ${address.host.slice(0, 200)}.`,
        });
      },
    });
  }

  /**
   * Reads a file for the page. If loading that file narrows what the page may reach, the page is restarted before it
   * gets the file.
   */
  async #read(path: string, signal: AbortSignal): Promise<Bytes | undefined> {
    const { workspace } = this.source;
    const file = fileAt(workspace, path);
    if (signal.aborted) return undefined;
    this.#used.set(path, file?.revision.hash);
    if (!file) return undefined;
    const bytes = await workspace.read(file.id);
    await this.#pendingWrites(file.id);
    this.#restartIfChanged();
    return bytes;
  }

  /** Waits for writes in progress, because a write changes a file's text before it adds the revision that names its author. */
  #pendingWrites(id: string): Promise<void> {
    return this.source.workspace.volumeOf(id).queue.run(() => Promise.resolve());
  }

  #restartIfChanged(): void {
    const load = this.#load;
    if (!load) return;
    if ([...this.#used].some(([path, hash]) => this.#hashOf(path) !== hash)) return this.#restart();
    if (!load.started) return;
    const { network, unsealed } = this.#access();
    const admissionChanged = load.sealed === false && unsealed === this.state.value.held;
    if (admissionChanged || JSON.stringify(network) !== JSON.stringify(load.started.access.network))
      this.#restart();
  }

  #noteBlocked({ host, href }: URL): void {
    const { wanted } = this.state.value;
    const addresses = wanted.get(host) ?? [];
    if (!wanted.has(host) && wanted.size >= MAX_HOSTS) return;
    if (addresses.includes(href) || addresses.length >= MAX_ADDRESSES) return;
    const listed = href.length <= MAX_ADDRESS_LENGTH ? [...addresses, href] : addresses;
    this.#ask({ wanted: new Map(wanted).set(host, listed) });
  }

  #ask(question: Partial<PageState>): void {
    const { held, wanted } = { ...this.state.value, ...question };
    const consents = this.#consents ?? [];
    const again = held
      ? consents.some(({ recipient }) => recipient === ANY_HOST)
      : asksAgain(this.#load?.started?.access.network ?? NO_NETWORK, consents, [...wanted.keys()]);
    // An earlier revision needs its own consent, which does not mean that anyone has changed the page.
    this.#update({ ...question, changed: again && !this.source.revision });
  }

  #access(): Access {
    return accessOf(this.source.workspace, this.#files(), this.#consents ?? []);
  }

  #files(): PageFiles {
    const loaded = [...this.#used.keys()].flatMap((path) => fileAt(this.source.workspace, path) ?? []);
    return { stamp: this.#stamp(), loaded };
  }

  #stamp(): string | undefined {
    const { workspace, id, revision = '' } = this.source;
    return stampOf(workspace, id, revision);
  }

  #hashOf(path: string): string | undefined {
    return fileAt(this.source.workspace, path)?.revision.hash;
  }

  #update(change: Partial<PageState>): void {
    this.state.set({ ...this.state.value, ...change });
  }
}
