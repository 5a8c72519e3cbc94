import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { allRows } from '$lib/store/conversations/rows';
import { conversationRowOf } from '$lib/store/documents/conversation-row';
import type { Settings } from '$lib/store/documents/settings';
import type { Store } from '$lib/store/store';

/** What a backup holds: everything, some conversations, or one project. */
export type BackupScope = 'all' | { conversations: string[] } | { project: string };

/** The stored conversations, and those that are only in memory because storage is full. */
async function allConversations(store: Store): Promise<ConversationRow[]> {
  const unsaved = store.unsaved().flatMap(({ id, doc }) => conversationRowOf(id, doc) ?? []);
  const rows = [...(await allRows(store)), ...unsaved];
  return [...new Map(rows.map((row) => [row.id, row])).values()];
}

/** The conversations to back up. A chosen conversation's children are included, at every depth. */
export async function conversationsInScope(store: Store, scope: BackupScope): Promise<ConversationRow[]> {
  const rows = await allConversations(store);
  if (scope === 'all') return rows;
  const chosen = new Set(
    rows.filter(({ id, project }) =>
      'project' in scope ? project === scope.project : scope.conversations.includes(id),
    ),
  );
  for (const { id } of chosen) for (const row of rows) if (row.parent === id) chosen.add(row);
  return [...chosen];
}

export function projectsInScope({ projects }: Settings, scope: BackupScope): string[] {
  if (scope === 'all') return projects.value.map(({ id }) => id);
  return 'project' in scope ? [scope.project] : [];
}
