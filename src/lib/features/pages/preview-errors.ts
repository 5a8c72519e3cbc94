import { Signal } from '$lib/base/signal';
import type { Channel } from '$lib/store/channel';
import type { Store } from '$lib/store/store';
import type { PageError } from './error-text';

const MAX_REPORTS = 20;
const TOPIC = 'preview-errors';
/** A tab that the browser has frozen never answers. */
const ANSWER_MS = 1000;

/** The errors of one run of a page in the user's preview. */
export interface ErrorReport {
  conversation: string;
  /** The id of the page's file. */
  id: string;
  path: string;
  /** The paths that it had before, under which the model may have heard of these errors. */
  formerPaths?: string[];
  /** The hash of the page's file and of each file that it asked for, by path. A missing file has none. */
  files: [path: string, hash: string | undefined][];
  errors: PageError[];
}

type News = { asks: true; reports?: undefined } | { asks?: undefined; reports: ErrorReport[] };

/** The start of the hash of the page's own file. */
export function versionOf({ files }: ErrorReport): string {
  return files[0]?.[1]?.slice(0, 8) ?? '';
}

const instances = new WeakMap<Store, PreviewErrors>();

/**
 * What has gone wrong in this tab's previews. It is page output, which may hold anything, so it is never stored. A tab
 * that has some holds a shared lock, by which the tab that runs a conversation knows how many answers to wait for.
 */
export class PreviewErrors {
  readonly reports = new Signal<ErrorReport[]>([]);
  readonly #channel: Channel<News>;
  #isAnswering = false;

  static of(store: Store): PreviewErrors {
    const instance = instances.get(store) ?? new PreviewErrors(store);
    instances.set(store, instance);
    return instance;
  }

  private constructor(private readonly store: Store) {
    this.#channel = store.channel(TOPIC);
  }

  /** Takes the place of earlier reports on the same content. Those on other content stay, since Undo may bring it back. */
  record(report: ErrorReport, isReplaced: (earlier: ErrorReport) => boolean): void {
    const others = this.reports.value.filter((earlier) => !isReplaced(earlier));
    this.reports.set([...others, report].slice(-MAX_REPORTS));
    this.#answerOtherTabs();
  }

  forget(isDropped: (report: ErrorReport) => boolean): void {
    this.reports.set(this.reports.value.filter((report) => !isDropped(report)));
  }

  /** The reports of all tabs. */
  async gather(): Promise<ErrorReport[]> {
    const { held = [] } = await navigator.locks.query();
    const holders = held.filter(({ name }) => name === this.store.lockName(TOPIC)).length;
    const otherTabs = holders - Number(this.#isAnswering);
    if (otherTabs <= 0) return this.reports.value;
    const answers: ErrorReport[][] = [];
    let stop = (): void => undefined;
    await new Promise<void>((resolve) => {
      stop = this.#channel.listen(
        ({ reports }) => reports && answers.push(reports) >= otherTabs && resolve(),
      );
      setTimeout(resolve, ANSWER_MS);
      this.#channel.post({ asks: true });
    });
    stop();
    return [...this.reports.value, ...answers.flat()];
  }

  #answerOtherTabs(): void {
    if (this.#isAnswering) return;
    this.#isAnswering = true;
    this.#channel.listen(({ asks }) => asks && this.#channel.post({ reports: this.reports.value }));
    void navigator.locks.request(this.store.lockName(TOPIC), { mode: 'shared' }, () => new Promise(() => {}));
  }
}
