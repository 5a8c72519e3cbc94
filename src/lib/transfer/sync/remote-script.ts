import type { Unsubscribe } from '$lib/domain/signal';
import { STARTING, type RunEnd } from '$lib/sandbox/run-state';
import { isRunning, type ConsoleCommand, type ConsoleState } from '$lib/workspace/scripts/consoles';
import type { Session } from '$lib/workspace/session';
import { ORDER_LIFE_MS } from './orders';
import type { Device } from './presence';
import type { Sync } from './sync';

/** Typing keeps a prompt from timing out, and need not be reported more often than this. */
const KEYSTROKE_MS = 15_000;
const ANSWER_MS = ORDER_LIFE_MS + 15_000;

/** Runs a file on another device, with this device's console standing in for the one there. */
export async function runOn(
  sync: Sync,
  { id: to, name }: Device,
  session: Session,
  file: string,
): Promise<void> {
  const { scripts, store } = sync.host;
  if (isRunning(scripts.console(session, file).value)) return;
  await session.workspace.checkpoint();
  await store.saved();

  const script = sync.order(to, { type: 'start', conversation: session.id, file });
  const startedAt = Date.now();
  let state: ConsoleState = { ...STARTING, startedAt };
  let answered = false;
  let typedAt = 0;
  let unwatch: Unsubscribe | undefined = undefined;

  const publish = scripts.standIn(session, file, (command: ConsoleCommand) => {
    if (command.type === 'keystroke') {
      if (Date.now() - typedAt < KEYSTROKE_MS) return;
      typedAt = Date.now();
    }
    sync.order(to, { type: 'console', script, command });
    if (command.type === 'stop' && !answered) end('stopped', 'Stopped.');
  });

  function show(next: ConsoleState): void {
    state = { ...next, startedAt, device: name };
    publish(state);
    if (!isRunning(state)) unwatch?.();
  }

  function end(cause: RunEnd['cause'], message: string): void {
    const ended = { input: 'closed', loading: undefined, networkQuestion: undefined } as const;
    show({ ...state, ...ended, end: { cause, message, ms: 0 } });
  }

  show(state);
  unwatch = sync.view.subscribe(({ devices }) => {
    const device = devices.find(({ id }) => id === to);
    const there = device?.scripts[script];
    if (there && (device.online || !isRunning(there))) {
      answered = true;
      if (JSON.stringify({ ...there, startedAt, device: name }) !== JSON.stringify(state)) show(there);
    } else if (answered || sync.stopped) {
      end('failed', `Lost contact with ${name}.`);
    } else if (Date.now() - startedAt > ANSWER_MS) {
      end('failed', `${name} did not answer. Easel must be open there, with remote runs allowed.`);
    }
  });
}
