import { Signal } from '$lib/base/signal';
import type { LogEntry } from '$lib/sandbox/preview/messages';

const MAX_ERRORS = 100;
const MAX_OTHERS = 300;

export interface ConsoleLine extends LogEntry {
  id: number;
  /** How often it was logged. */
  count: number;
}

const isError = ({ level }: LogEntry): boolean => level === 'error';

function isSameEntry(a: LogEntry, b: LogEntry): boolean {
  const [here, there] = [a.location, b.location];
  return a.level === b.level && a.text === b.text && here?.path === there?.path && here?.line === there?.line;
}

/**
 * What a page's console shows. It keeps the first errors, since later ones often follow from them, and the latest of
 * all other lines. So no amount of output pushes an error out.
 */
export class ConsoleLog {
  readonly state = new Signal<{ lines: ConsoleLine[]; omitted: number }>({ lines: [], omitted: 0 });
  #nextId = 0;

  add(entry: LogEntry): void {
    const { lines, omitted } = this.state.value;
    // An error counts as a repeat wherever it stands, and any other line only straight after itself.
    const repeated = (isError(entry) ? lines : lines.slice(-1)).find((line) => isSameEntry(line, entry));
    if (repeated) {
      const counted = { ...repeated, count: repeated.count + 1 };
      return this.state.set({ lines: lines.with(lines.indexOf(repeated), counted), omitted });
    }
    const added = [...lines, { ...entry, id: this.#nextId++, count: 1 }];
    const [errors, others] = [added.filter(isError), added.filter((line) => !isError(line))];
    const surplus = errors[MAX_ERRORS] ?? others.at(-MAX_OTHERS - 1);
    this.state.set({
      lines: added.filter((line) => line !== surplus),
      omitted: omitted + (surplus?.count ?? 0),
    });
  }

  clear(): void {
    this.state.set({ lines: [], omitted: 0 });
  }
}
