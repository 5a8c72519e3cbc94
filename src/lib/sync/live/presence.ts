/** Presence is what a device is doing right now. It travels in the device's head, and is stored nowhere else. */
import type { RunCommand, RunState } from '$lib/domain/run';
import type { ConsoleCommand, ConsoleState } from '$lib/workspace/scripts/consoles';
import type { SeenHead } from '../vault/heads';

/** A device that has a run going or allows remote runs rewrites its head this often. */
export const HEARTBEAT_MS = 30_000;
const ONLINE_TIMEOUT_MS = 100_000;

/** What one device can ask another to do. */
export type RemoteRequest =
  | { type: 'run'; command: RunCommand }
  | { type: 'start'; conversation: string; file: string }
  /** `script` is the id of the command that started the script. */
  | { type: 'console'; script: string; command: ConsoleCommand };

/** A request that is addressed to a device. */
export type RemoteCommand = RemoteRequest & { id: string; to: string };

/**
 * A command as it is sent. It carries the session and time of the receiver's latest head, so the receiver can judge
 * its age by its own clock alone.
 */
export type StampedCommand = RemoteCommand & { session: string; time: number };

export interface Presence {
  name: string;
  remoteRuns: boolean;
  /** The agent runs on this device, by conversation. */
  runs: Record<string, RunState>;
  /** The scripts that other devices started here, by the id of the command that started each. */
  scripts: Record<string, ConsoleState>;
  /** This device's commands for other devices. */
  orders: StampedCommand[];
}

export interface Device extends Presence {
  id: string;
  /** By this device's clock. */
  lastSeen: number;
  /** Its heartbeat is recent. */
  online: boolean;
}

/**
 * The other devices. Their heads are dated by the server's clock, which is converted to this device's by the difference
 * between the two on its own head.
 */
export function devicesOf(heads: ReadonlyMap<string, SeenHead<Presence>>, self: string): Device[] {
  const own = heads.get(self);
  const skew = own?.head ? (own.head.seen ?? own.modified) - own.head.time : 0;
  return [...heads].flatMap(([id, { head, modified }]) => {
    if (id === self || !head) return [];
    const lastSeen = (head.seen ?? modified) - skew;
    return { ...head.presence, id, lastSeen, online: Date.now() - lastSeen < ONLINE_TIMEOUT_MS };
  });
}

/** This device's runs as the others see them. An approval is included only if remote runs are allowed here. */
export function shownRuns(
  runs: ReadonlyMap<string, RunState>,
  { name, remoteRuns }: Pick<Presence, 'name' | 'remoteRuns'>,
): Presence['runs'] {
  const shown = ({ activity, approval }: RunState): RunState =>
    approval && !remoteRuns ? { activity: `Waiting for approval on ${name}` } : { activity, approval };
  return Object.fromEntries([...runs].map(([id, state]) => [id, shown(state)]));
}
