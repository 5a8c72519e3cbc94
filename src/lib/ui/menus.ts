/** The menus that are made from the features' tables. */
import type { App } from '$lib/app';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { ConversationMenuItem } from './entries';
import type { Features } from './features.svelte';
import type { MenuAction, MenuItem } from './kit/types';
import type { ConversationView } from './state/view.svelte';

/** What can be done to these conversations. `ongone` is called once they are archived or deleted. */
export function conversationActions(
  features: Features,
  app: App,
  rows: readonly ConversationRow[],
  ongone?: () => void,
): MenuAction[] {
  return features
    .all('conversationActions')
    .filter(({ when }) => rows.length > 0 && (when?.(rows) ?? true))
    .map(({ label, icon, danger, run }) => ({
      label,
      icon,
      danger,
      onselect: async () => (await run(app, rows)) === true && ongone?.(),
    }));
}

/** The Conversation menu. A conversation that has not begun has no `row` in the list. */
export function conversationMenu(
  features: Features,
  view: ConversationView,
  row?: ConversationRow,
): MenuItem[] {
  const itemsOf = (wanted: ConversationMenuItem['group']): MenuAction[] =>
    features
      .all('conversationMenu')
      .filter(({ group, when }) => group === wanted && (when?.(view, row) ?? true))
      .map(({ label, icon, run }) => ({ label, icon, onselect: () => run(view) }));
  return [
    ...itemsOf('content'),
    { separator: true },
    ...itemsOf('setup'),
    row && { separator: true },
    ...conversationActions(features, view.app, row ? [row] : []),
  ];
}
