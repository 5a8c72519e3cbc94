import type { App } from '$lib/app';
import { conversationIdOf } from '$lib/store/documents/document-ids';
import type { Session } from '$lib/workspace/session';
import { Terminal } from './terminal';

const byApp = new WeakMap<App, Map<string, Terminal>>();

/** A conversation's terminal. It lasts as long as the tab, also while another conversation is shown. */
export function terminalOf(app: App, session: Session): Terminal {
  const terminals = byApp.get(app) ?? track(app);
  const terminal = terminals.get(session.id) ?? new Terminal(app, session);
  terminals.set(session.id, terminal);
  return terminal;
}

function track(app: App): Map<string, Terminal> {
  const terminals = new Map<string, Terminal>();
  byApp.set(app, terminals);
  app.store.onDelete((docs) => {
    for (const id of docs.flatMap((doc) => conversationIdOf(doc) ?? [])) {
      terminals.get(id)?.close();
      terminals.delete(id);
    }
  });
  return terminals;
}
