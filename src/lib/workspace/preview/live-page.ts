import { nextTask } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { Signal, type Unsubscribe } from '$lib/base/signal';
import { removeRetired } from '$lib/sandbox/frame/page-frame';
import { NO_NETWORK } from '$lib/sandbox/frame/policy';
import { buildPage } from '$lib/sandbox/preview/build/build-page';
import type { Message } from '$lib/sandbox/preview/messages';
import { EDITED, LEFT_FRAME, showPage, type PageOptions } from '$lib/sandbox/preview/page';
import { readConsents, watchConsents, type Consent } from '$lib/store/device/consents';
import {
  accessOf,
  allow,
  ANY_HOST,
  asksAgain,
  keepLoaded,
  stampOf,
  stampsIn,
  subjectOf,
  type Access,
  type PageFiles,
  type Stamp,
} from './access';
import { Navigation } from './navigation';
import { collectRequests, redirectTarget } from './network-requests';
import { PageData } from './page-data';
import type { PageContent, PageListener, PageSource, PageState } from './page-state';
import type { SiteStorage } from './site-storage';
import { pendingWrites, UsedFiles } from './used-files';

export type { PageSource, PageState };

/** One load of the page, which lasts until it is restarted or closed. */
interface PageLoad {
  content: PageContent;
  controller: AbortController;
  /** Set once the files that the markup names are read. */
  started?: { stamp: string | undefined; access: Access; site: SiteStorage };
  /** The stamps of all that it has been given. They outlast it, since it may still write as it closes. */
  stamps: Map<string, Stamp>;
  sealed?: boolean;
  post?: (message: Message) => void;
}

/** Shows a page with only the network that it is allowed, and restarts it whenever that or one of its files changes. */
export class LivePage {
  readonly state = new Signal<PageState>({ held: false, wanted: new Map() });
  readonly #used: UsedFiles;
  readonly #data: PageData;
  readonly #navigation: Navigation;
  readonly #unwatch: Unsubscribe[];
  #consents: Consent[] | undefined;
  #load: PageLoad | undefined;
  /** Files that are read together share one check, which looks at all that the page uses. */
  #check: Promise<void> | undefined;

  constructor(
    private readonly source: PageSource,
    private readonly listener: PageListener,
  ) {
    const { workspace, id } = source;
    this.#used = new UsedFiles(workspace);
    this.#data = new PageData(workspace, id, () => this.#restartIfChanged());
    this.#navigation = new Navigation(source, { ...listener, onreload: () => this.#restart() });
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
        // The version before may still be on screen, with the network that it had.
        if (this.#load) removeRetired(this.#load.content.container);
        this.#restartIfChanged();
      }),
    ];
  }

  /** The other files that the page has asked for: the hash of each by its path, or undefined if it was missing. */
  get files(): ReadonlyMap<string, string | undefined> {
    return this.#used.hashes;
  }

  /** The user came here by a link in another page, and so expects this one to run. */
  get followed(): boolean {
    return this.#navigation.followed;
  }

  show(content: PageContent): void {
    this.#used.hashes.clear();
    this.#start(content, true);
  }

  /** Opens the hosts that the state names, and shows a page that is held. */
  allow(): Promise<void> {
    const { held, wanted } = this.state.value;
    return this.#allow(new Map(held ? [...wanted, [ANY_HOST, []]] : wanted));
  }

  /** Allows a host that the user typed in as the target of a redirect. */
  async allowHost(text: string): Promise<void> {
    await this.#allow(new Map([redirectTarget(text)]));
  }

  /** Posts to the runtime's `onMessage`. A page that restarts knows nothing of earlier messages. */
  post(message: Message): void {
    this.#load?.post?.(message);
  }

  back(): void {
    this.#navigation.back();
  }

  dismissOffer(): void {
    this.#update({ offer: undefined });
  }

  /** Empties the page's storage, and starts it again. */
  clearData(): Promise<void> {
    this.#load?.controller.abort();
    const cleared = this.#data.clear();
    this.#navigation.clearSession();
    this.#restart();
    return cleared;
  }

  close(): void {
    this.#load?.controller.abort();
    this.#load = undefined;
    this.#data.close();
    for (const stop of this.#unwatch) stop();
  }

  async #allow(recipients: Map<string, string[]>): Promise<void> {
    const { workspace, id } = this.source;
    const started = this.#load?.started;
    if (started) await allow(workspace, id, started.stamp, recipients, this.#files().inherited);
  }

  #restart(): void {
    if (this.#load) this.#start(this.#load.content);
  }

  /** After an edit, the page on screen stays there until its new version has painted. */
  #start(content: PageContent, isEdit = false): void {
    const { held, building, failure } = this.state.value;
    const staysOnScreen = isEdit && this.#load !== undefined && !held && !building && !failure;
    this.#load?.controller.abort(staysOnScreen ? EDITED : undefined);
    const load = (this.#load = { content, controller: new AbortController(), stamps: new Map() });
    this.#used.refresh();
    this.state.set({
      held: false,
      wanted: new Map(),
      building: !staysOnScreen,
      previous: this.#navigation.previous,
      hasData: this.state.value.hasData,
    });
    this.listener.onrun();
    this.#open(load).catch(
      (error: unknown) => !load.controller.signal.aborted && this.#update({ failure: messageOf(error) }),
    );
  }

  async #open(load: PageLoad): Promise<void> {
    const { workspace, id, revision } = this.source;
    const { container, path, html, scripts } = load.content;
    const { signal } = load.controller;
    const read = (file: string): Promise<Bytes | undefined> => this.#read(file, load);
    const page = await buildPage(path, html, read, {
      signal,
      onprogress: () => this.state.value.building || this.#update({ building: true }),
    });
    await pendingWrites(workspace, id);
    const stored = this.#consents ?? (await readConsents(workspace.volume.store, subjectOf(workspace, id)));
    this.#consents ??= stored;
    if (signal.aborted) return;

    this.#update({ building: false });
    const { onlog, onmessage } = this.listener;
    for (const problem of page.problems) onlog(problem);
    load.started = { stamp: this.#files().stamp, access: this.#access(), site: this.#data.site };
    this.#restartIfChanged();
    if (signal.aborted) return;
    const stamps = (): Stamp[] => [...load.stamps.values()];
    const onfill = (hasData: boolean): void => this.#update({ hasData });
    const onstored = (changes: unknown): void => {
      this.#restartIfChanged();
      if (!signal.aborted) load.post?.({ stored: changes });
    };
    await showPage(page, {
      ...{ container, scripts, signal, read, onlog, onmessage, expectsEdits: !revision, isInteractive: true },
      ...this.#navigation.connect(stamps),
      ...this.#networkOptions(load, load.started.access),
      storage: revision ? this.#data.copy() : this.#data.connect({ signal, stamps, onstored, onfill }),
      onconnect: (post) => (load.post = post),
      onleft: () => this.#recover(),
      ondownload: (offer) => this.#update({ offer }),
      onevicted: () =>
        this.#update({
          failure: 'A page stopped responding, so this preview was closed. Open it again to restart it.',
        }),
    });
  }

  /** The frame shows the browser's refusal to navigate. A page that leaves with no click would only do so again. */
  #recover(): void {
    if (!navigator.userActivation.isActive) {
      this.#load?.controller.abort();
      return this.#update({ failure: LEFT_FRAME });
    }
    this.#restart();
    this.listener.onlog({ level: 'error', text: LEFT_FRAME });
  }

  #networkOptions(
    load: PageLoad,
    { network }: Access,
  ): Pick<PageOptions, 'network' | 'admit' | 'onblocked' | 'onloaded' | 'onredirect'> {
    const requests = collectRequests({
      onwanted: (wanted) => this.#ask({ wanted }),
      onrefused: (host) =>
        this.listener.onlog({ level: 'error', text: `A preview cannot be allowed to reach ${host}.` }),
      // An address that cannot be stored is asked for after an edit.
      onloaded: (address) =>
        void keepLoaded(this.source.workspace, this.#files(), this.#consents ?? [], address).catch(
          () => undefined,
        ),
      onredirect: ({ host }) => this.#update({ redirecting: this.state.value.redirecting ?? host }),
    });
    const admit = (sealed: boolean): boolean => {
      load.sealed = sealed;
      const held = !sealed && !this.#access().unsealed;
      this.#ask({ held });
      return !held;
    };
    return { ...requests, network, admit };
  }

  /**
   * Reads a file for the page. If loading that file narrows what the page may reach, the page is restarted before it
   * gets the file.
   */
  async #read(path: string, load: PageLoad): Promise<Bytes | undefined> {
    if (load.controller.signal.aborted) return undefined;
    const bytes = await this.#used.read(path);
    if (!bytes || !load.started) return bytes;
    await (this.#check ??= nextTask().then(() => {
      this.#check = undefined;
      this.#restartIfChanged();
    }));
    return bytes;
  }

  #restartIfChanged(): void {
    const load = this.#load;
    if (!load || load.controller.signal.aborted) return;
    if (this.#used.haveChanged) return this.#start(load.content, true);
    if (!load.started) return;
    const { network, unsealed } = this.#access();
    const admissionChanged = load.sealed === false && unsealed === this.state.value.held;
    const networkChanged = JSON.stringify(network) !== JSON.stringify(load.started.access.network);
    if (admissionChanged || networkChanged || load.started.site !== this.#data.site) return this.#restart();
    for (const each of stampsIn(this.source.workspace, this.#files())) load.stamps.set(each.stamp, each);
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
    const { workspace, id, revision = '' } = this.source;
    const inherited = [...this.#data.site.stamps, ...this.#navigation.stamps];
    return { stamp: stampOf(workspace, id, revision), loaded: this.#used.existing, inherited };
  }

  #update(change: Partial<PageState>): void {
    this.state.set({ ...this.state.value, ...change });
  }
}
