import type { LogEntry } from '../messages';
import { send } from './port';

let entriesLeft = 100;

export function log(entry: LogEntry): void {
  if (entriesLeft-- > 0) send({ log: entry });
}

export function reportConsole(): void {
  console.error = (...parts: unknown[]) => log({ level: 'error', text: parts.join(' ') });
}
