/** Dismissing and withdrawing messages. Both offer Undo. */
import { withHandle } from '$lib/base/pool';
import { until } from '$lib/base/signal';
import type { InboxEntry } from '$lib/domain/conversation/conversation';
import type { Session } from '$lib/workspace/session';
import { idleUntil } from '../kit/actions';
import { offer } from '../kit/offer';
import { attempt } from '../kit/toast';
import type { ConversationView } from '../state/view.svelte';

/** Undo stays available after the user leaves the conversation, so it opens the session again. */
function offerUndo(
  { app, session }: ConversationView,
  message: string,
  undo: (session: Session) => void,
): void {
  const onselect = (): Promise<void> =>
    withHandle(app.sessions.open(session.id), (opened) => {
      if (opened.deleted.value) throw new Error('That conversation has been deleted.');
      undo(opened);
    });
  offer({ message, label: 'Undo', onselect });
}

/** Removes a failure. If its message goes too, Undo restores both, as another version if a new message has followed. */
export async function dismiss(view: ConversationView, error: string): Promise<void> {
  const { app, session } = view;
  const { tree, path } = session.conversation;
  const before = tree.pathTo(error);
  const done = new AbortController();
  // While storage is full the request never resolves, so this also watches for the failure to disappear.
  await Promise.race([
    app.runs.request(session, { kind: 'dismiss', error }),
    until(path, () => !tree.get(error), done.signal),
  ]).finally(() => done.abort());
  const removed = before.filter(({ id }) => !tree.get(id));
  if (!removed.some(({ kind }) => kind === 'user')) return;
  offerUndo(view, 'The message was dismissed.', ({ id, conversation }) => {
    conversation.insert(removed);
    if (!app.runs.states.value.has(id)) conversation.meta.update({ head: error });
  });
}

export function withdraw(view: ConversationView, entry: Extract<InboxEntry, { kind: 'message' }>): void {
  const { message, after } = entry;
  view.session.conversation.inbox.delete(entry.id);
  offerUndo(view, 'The message was withdrawn.', (session) => {
    void attempt(() => idleUntil(view.app.runs.request(session, { kind: 'message', message, after })));
  });
}
