import { messageOf } from '$lib/base/errors';
import { withHandle } from '$lib/base/pool';
import { until } from '$lib/base/signal';
import type { TextChunk } from '$lib/sandbox/output';
import { STARTING } from '$lib/sandbox/run/execution-state';
import { isRunning, type ConsoleCommand, type ConsoleState } from '$lib/workspace/scripts/consoles';
import type { SyncHost } from './host';
import type { Presence } from './presence';

const MAX_OUTPUT_LENGTH = 16_000;
const MAX_ENDED_SCRIPTS = 4;

interface Hosted {
  state: ConsoleState;
  send?: (command: ConsoleCommand) => void;
}

/** Keeps only the end of a console's text. Figures are left out, because they sync as files. */
function withOutputTail(state: ConsoleState): ConsoleState {
  const chunks: TextChunk[] = [];
  let remaining = MAX_OUTPUT_LENGTH;
  for (const chunk of state.output.chunks.toReversed()) {
    if (chunk.kind === 'figure' || remaining < 0) continue;
    if (remaining > 0) chunks.unshift({ ...chunk, text: chunk.text.slice(-remaining) });
    remaining -= chunk.text.length;
  }
  return { ...state, output: { chunks, truncated: state.output.truncated || remaining < 0 } };
}

/** Scripts that other devices start on this one. They run as if Run had been pressed here. */
export class HostedScripts {
  readonly #hosted = new Map<string, Hosted>();

  constructor(
    private readonly host: SyncHost,
    private readonly onChange: () => void,
  ) {}

  get consoles(): Presence['scripts'] {
    return Object.fromEntries([...this.#hosted].map(([id, { state }]) => [id, withOutputTail(state)]));
  }

  /** If the file is already running, this follows that run and does not start another. */
  async start(id: string, conversation: string, file: string): Promise<void> {
    const { sessions, scripts } = this.host;
    const ended = [...this.#hosted].filter(([, { state }]) => !isRunning(state));
    for (const [old] of ended.slice(0, -MAX_ENDED_SCRIPTS)) this.#hosted.delete(old);
    const source = { conversation, file };
    const hosted: Hosted = { state: { ...STARTING, startedAt: Date.now(), source } };
    this.#hosted.set(id, hosted);
    const show = (state: ConsoleState): void => {
      hosted.state = { ...state, source };
      this.onChange();
    };
    await withHandle(sessions.open(conversation), async (session) => {
      const console = scripts.console(session, file);
      const earlier = isRunning(console.value) ? undefined : console.value;
      const unwatch = console.subscribe((state) => state && state !== earlier && show(state));
      hosted.send = (command) => scripts.send(session, file, command);
      try {
        await scripts.runFile(session, file);
        await until(console, (state) => !isRunning(state));
      } finally {
        hosted.send = undefined;
        unwatch();
      }
    }).catch((error: unknown) =>
      show({ ...hosted.state, end: { cause: 'failed', message: messageOf(error), ms: 0 } }),
    );
  }

  send(id: string, command: ConsoleCommand): void {
    this.#hosted.get(id)?.send?.(command);
  }

  stopAll(): void {
    for (const { send } of this.#hosted.values()) send?.({ type: 'stop' });
  }
}
