import type { Readable } from '$lib/base/signal';
import type { RunCommand, RunState } from '$lib/domain/run';
import type { Drafts } from '$lib/store/conversations/drafts';
import type { Store } from '$lib/store/store';
import type { Scripts } from '$lib/workspace/scripts/scripts';
import type { Sessions } from '$lib/workspace/session';

/** The parts of the app that sync uses. */
export interface SyncHost {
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
