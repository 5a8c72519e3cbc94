import { diffTrees, type FileReport } from '../changes';
import type { Content } from '../contents';
import type { FileTree, FileWatcher } from '../runtime';

/** Reporting may use this much time in a burst, and after that this share of the running time. */
const BURST_MS = 250;
const SHARE = 0.1;
const LEAST_COST_MS = 0.5;
const HOLD_MS = 50;

/**
 * Reports a script's files to the page as they change, since a worker that is busy or has crashed cannot be asked for
 * them. Each report holds only what differs from the one before.
 */
export class FileReporter implements FileWatcher {
  /** Called when a report starts or stops being held back. While one is held, a loop that never yields must call `poll`. */
  onHold: (holding: boolean) => void = () => {};

  #sent = new Map<string, Content | null>();
  #sentRefused = '';
  #read: (() => FileTree) | undefined;
  #budget = BURST_MS;
  #refilledAt = performance.now();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly before: FileTree,
    private readonly send: (report: FileReport) => unknown,
  ) {}

  changed(read: () => FileTree): void {
    this.#read = read;
    this.poll();
  }

  poll(): void {
    if (!this.#read) return;
    const now = performance.now();
    this.#budget = Math.min(BURST_MS, this.#budget + (now - this.#refilledAt) * SHARE);
    this.#refilledAt = now;
    if (this.#budget > 0) {
      this.flush();
      this.#budget -= Math.max(LEAST_COST_MS, performance.now() - now);
    } else if (this.#timer === undefined) {
      this.#timer = setTimeout(() => this.flush(), HOLD_MS);
      this.onHold(true);
    }
  }

  flush(): void {
    const read = this.#read;
    this.cancel();
    if (!read) return;
    const { changed, refused } = diffTrees(this.before, read());
    const report: FileReport = {
      changed: new Map([...changed].filter(([path, bytes]) => this.#sent.get(path) !== bytes)),
      reverted: [...this.#sent.keys()].filter((path) => !changed.has(path)),
      refused,
    };
    if (report.changed.size + report.reverted.length > 0 || refused.join() !== this.#sentRefused)
      this.send(report);
    this.#sent = changed;
    this.#sentRefused = refused.join();
  }

  /** Drops a report that is held. */
  cancel(): void {
    this.#read = undefined;
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.onHold(false);
  }
}
