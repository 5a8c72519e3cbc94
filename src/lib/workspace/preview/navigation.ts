import type { LogEntry } from '$lib/sandbox/preview/messages';
import type { PageOptions } from '$lib/sandbox/preview/page';
import { isPage, type Stamp } from './access';
import type { PageSource } from './page-state';
import { shareStorage } from './site-storage';
import { fileServedAt, Visit } from './visit';

export interface NavigationListener {
  onlog(entry: LogEntry): void;
  /** Another file is to be shown. */
  onopen(path: string): void;
  /** The same page is to be started again. */
  onreload(): void;
}

/** As long as a browser counts a click as recent. */
const RECENT_MS = 5000;

/** Decides where a previewed page's links and scripts may take the user. */
export class Navigation {
  readonly followed: boolean;
  readonly #visit: Visit;
  #clearings = 0;
  /** An answer in a dialog that followed a click counts as a click, however long the user took over it. */
  #answeredAt = -Infinity;

  constructor(
    private readonly source: PageSource,
    private readonly listener: NavigationListener,
  ) {
    this.#visit = Visit.at(source.workspace, source.id);
    this.followed = this.#visit.followed;
  }

  get stamps(): Stamp[] {
    return this.#visit.stamps;
  }

  /** The path of the page that `back` leads to. */
  get previous(): string | undefined {
    return this.source.workspace.get(this.#visit.previous?.id ?? '')?.path;
  }

  /** What one load of the page needs. `stamps` gives those of all that it is made of. */
  connect(
    stamps: () => Stamp[],
  ): Pick<PageOptions, 'suffix' | 'sessionStorage' | 'onopen' | 'onmove' | 'onback' | 'ondialog'> {
    const visit = this.#visit;
    const clearings = this.#clearings;
    let followsClick = false;
    const noteSuffix = (suffix: string): void => {
      if (suffix) visit.noteWriter(stamps());
    };
    return {
      suffix: visit.here.suffix,
      sessionStorage: {
        items: () => visit.sessionStorage.items(),
        change: (changes) => {
          // The next page may have started already, and its access has been decided without this writer.
          if (this.#hasLeft || clearings !== this.#clearings) return true;
          visit.noteWriter(stamps());
          return visit.sessionStorage.change(changes);
        },
      },
      onopen: (path, suffix) => {
        noteSuffix(suffix);
        this.#open(path, suffix);
      },
      onmove: (suffix) => {
        if (this.#hasLeft) return;
        noteSuffix(suffix);
        visit.here = { ...visit.here, suffix };
      },
      ondialog: (isOpen) => {
        if (!isOpen && followsClick) this.#answeredAt = performance.now();
        followsClick = isOpen && this.#hasUserActed;
      },
      onback: () => this.previous && this.#mayLeaveFor(this.previous) && this.#mayLoad() && this.back(),
    };
  }

  back(): void {
    const { previous } = this;
    if (!previous || this.#hasLeft) return;
    this.#visit.goBack();
    this.#show(previous);
  }

  clearSession(): void {
    const { sessionStorage } = this.#visit;
    this.#clearings++;
    sessionStorage.change([...sessionStorage.items()].map(([key]) => [key, null]));
  }

  get #hasLeft(): boolean {
    return this.#visit.here.id !== this.source.id;
  }

  get #hasUserActed(): boolean {
    return navigator.userActivation.isActive || performance.now() - this.#answeredAt < RECENT_MS;
  }

  #open(path: string, suffix: string): void {
    const { workspace, id, revision } = this.source;
    const file = fileServedAt(workspace, path);
    if (this.#hasLeft) return;
    if (!file)
      return this.#refuse(
        `The page links to ${path.slice(0, 200) || 'index.html'}, which is not in the workspace.`,
      );
    if ((file.id !== id && !this.#mayLeaveFor(file.path)) || !this.#mayLoad()) return;
    if (file.id !== id && !isPage(file)) return this.listener.onopen(file.path);
    this.#visit.goTo({ id: file.id, suffix });
    if (!revision) shareStorage(workspace, id, file.id);
    this.#show(file.path);
  }

  #show(path: string): void {
    if (this.#hasLeft) this.listener.onopen(path);
    else this.listener.onreload();
  }

  /** A page must not change the canvas by itself, while the user is doing something else. */
  #mayLeaveFor(path: string): boolean {
    const mayLeave = this.#hasUserActed;
    if (!mayLeave)
      this.#refuse(`The page tried to open ${path}. A preview does that only just after a click or a key.`);
    return mayLeave;
  }

  #mayLoad(): boolean {
    const mayLoad = this.#visit.mayLoad();
    if (!mayLoad) this.#refuse('The page keeps reloading or redirecting, so this was stopped.');
    return mayLoad;
  }

  #refuse(text: string): void {
    this.listener.onlog({ level: 'error', text });
  }
}
