import type { Settings } from '$lib/store/documents/settings';
import type { Store } from '$lib/store/store';
import type { Scripts } from '$lib/workspace/scripts/scripts';
import type { Sessions } from '$lib/workspace/session';
import type { Connections } from './connections';
import type { AgentFeature } from './feature';
import type { Runs } from './runs';

/** What the agent and its tools can use. `app.ts` builds it once. */
export interface Services {
  store: Store;
  settings: Settings;
  sessions: Sessions;
  connections: Connections;
  runs: Runs;
  scripts: Scripts;
  /** Loads the list of features, which an empty chat does not need. */
  features(): Promise<readonly AgentFeature[]>;
}
