/** What devices tell each other of the present moment. It travels in their heads, and is stored nowhere else. */
import type { Readable } from '$lib/base/signal';
import type { RunCommand, RunState } from '$lib/domain/run';
import type { Drafts } from '$lib/store/conversations/drafts';
import type { Store } from '$lib/store/store';
import type { ConsoleCommand, ConsoleState } from '$lib/workspace/scripts/consoles';
import type { Scripts } from '$lib/workspace/scripts/scripts';
import type { Sessions } from '$lib/workspace/session';
import type { SeenHead } from '../vault/heads';

/** A device that has a run going or allows remote runs rewrites its head this often. */
export const HEARTBEAT_MS = 30_000;
const ONLINE_MS = 100_000;

/** What sync uses of the rest of the app. */
export interface Host {
  store: Store;
  sessions: Sessions;
  scripts: Scripts;
  drafts: Drafts;
  runs: {
    here: Readable<ReadonlyMap<string, RunState>>;
    showElsewhere(states: ReadonlyMap<string, RunState>, relay: (command: RunCommand) => void): void;
    send(command: RunCommand): void;
  };
}

export type Wish =
  | { type: 'run'; command: RunCommand }
  | { type: 'start'; conversation: string; file: string }
  /** `script` is the id of the order that started it. */
  | { type: 'console'; script: string; command: ConsoleCommand };

export type Order = Wish & { id: string; to: string };

/** It names the head that its sender last saw of the receiver, who judges its age by its own clock alone. */
export type StampedOrder = Order & { session: string; time: number };

export interface Presence {
  name: string;
  remoteRuns: boolean;
  /** By conversation. */
  runs: Record<string, RunState>;
  /** Scripts that other devices started here, by the order's id. */
  scripts: Record<string, ConsoleState>;
  orders: StampedOrder[];
}

export interface Device extends Presence {
  id: string;
  /** By this device's clock. */
  lastSeen: number;
  /** Its heartbeat is recent. */
  online: boolean;
}

/** The other devices. The server's clock dates them, set right by how it dated this device's own head. */
export function devicesOf(heads: ReadonlyMap<string, SeenHead<Presence>>, self: string): Device[] {
  const own = heads.get(self);
  const skew = own?.head ? (own.head.seen ?? own.modified) - own.head.time : 0;
  return [...heads].flatMap(([id, { head, modified }]) => {
    if (id === self || !head) return [];
    const lastSeen = (head.seen ?? modified) - skew;
    return { ...head.presence, id, lastSeen, online: Date.now() - lastSeen < ONLINE_MS };
  });
}

/** What other devices are shown of this one's runs. They can approve a call only where remote runs are allowed. */
export function shownRuns(
  runs: ReadonlyMap<string, RunState>,
  { name, remoteRuns }: Pick<Presence, 'name' | 'remoteRuns'>,
): Presence['runs'] {
  const shown = ({ activity, approval }: RunState): RunState =>
    approval && !remoteRuns ? { activity: `Waiting for approval on ${name}` } : { activity, approval };
  return Object.fromEntries([...runs].map(([id, state]) => [id, shown(state)]));
}
