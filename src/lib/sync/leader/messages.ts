/** The messages between the leader and the other tabs. A tab may run another release, so the field names are fixed. */
import type { Device, RemoteCommand } from '../live/presence';
import type { CopyProgress } from '../membership/vault-copy';
import type { JoinConflict, Resolutions } from '../replication/joining';

/** The state of sync, which the leader sends to every tab. */
export interface SyncView {
  /** This device has changes that the bucket lacks, or has not yet heard from the bucket. */
  pending: boolean;
  failure?: { message: string; cors: boolean };
  /** The names of the objects that could not be decrypted. */
  damaged: string[];
  /** How many documents hold back an update because one that it depends on is missing. */
  waiting: number;
  /** How many documents are damaged on this device. */
  unreadable: number;
  /** The start time of the last finished round. */
  checkedAt: number;
  devices: Device[];
  /** The conflicts from joining the vault that the user has not resolved yet. */
  questions: JoinConflict[];
  /** The progress of a removal. */
  copied?: CopyProgress;
}

/** What any tab can ask of the leader: to poll, send a command, repair, resolve conflicts or note a new invitation. */
export type LeaderRequest =
  | { type: 'poll' }
  | { type: 'order'; order: RemoteCommand }
  | { type: 'repair' }
  | { type: 'answer'; answers: Resolutions }
  | { type: 'invited' };

export const INITIAL_VIEW: SyncView = {
  pending: true,
  damaged: [],
  waiting: 0,
  unreadable: 0,
  checkedAt: 0,
  devices: [],
  questions: [],
};
