import { Connections } from './agent/connections';
import type { AgentFeature } from './agent/feature';
import { Runs } from './agent/runs';
import type { Services } from './agent/services';
import { ConversationList } from './store/conversations/conversation-list';
import { Drafts } from './store/conversations/drafts';
import { SETTINGS_DOC } from './store/documents/document-ids';
import { Settings } from './store/documents/settings';
import { LocalState } from './store/local-state';
import { Store } from './store/store';
import { SyncController } from './sync/controller';
import { Scripts } from './workspace/scripts/scripts';
import { Sessions } from './workspace/session';

export const DATABASE = 'easel';

export interface App extends Services {
  local: LocalState;
  drafts: Drafts;
  list: ConversationList;
  sync: SyncController;
}

/** Builds and wires the services, once per tab. What an empty chat does not need loads on first use. */
export async function createApp(name = DATABASE): Promise<App> {
  const [store, local] = await Promise.all([Store.open(name), LocalState.open(`${name}-local`)]);
  const [{ value: stored }, drafts] = await Promise.all([
    store.open(SETTINGS_DOC),
    Drafts.open(store, local),
  ]);
  const settings = new Settings(stored.doc);
  const sessions = new Sessions(store);
  const scripts = new Scripts(store, settings, sessions);
  const runs = new Runs(store, sessions, async (session, controls) => {
    const [{ drainInbox }, features] = await Promise.all([import('./agent/loop/runner'), app.features()]);
    await drainInbox(app, features, session, controls);
  });
  let loaded: AgentFeature[] | undefined;
  const app: App = {
    store,
    local,
    drafts,
    list: new ConversationList(store),
    settings,
    sessions,
    scripts,
    connections: new Connections(store, settings),
    runs,
    features: async () => (loaded ??= await (await import('./features/agent')).loadAgentFeatures()),
    sync: new SyncController({ store, sessions, scripts, drafts, runs }),
  };
  // After a failure, a consent that is left allows nothing, and a history is removed at the next start.
  store.onDelete((docs) => {
    import('./store/device/forget').then(({ forget }) => forget(store, docs)).catch(() => undefined);
  });
  return app;
}
