import type { LucideIcon } from '@lucide/svelte';
import Archive from '@lucide/svelte/icons/archive';
import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
import FileArchive from '@lucide/svelte/icons/file-archive';
import FolderInput from '@lucide/svelte/icons/folder-input';
import Pencil from '@lucide/svelte/icons/pencil';
import Pin from '@lucide/svelte/icons/pin';
import PinOff from '@lucide/svelte/icons/pin-off';
import Tag from '@lucide/svelte/icons/tag';
import Trash from '@lucide/svelte/icons/trash';
import type { App } from '$lib/app';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { MenuAction } from '../kit/types';

type Rows = readonly ConversationRow[];

interface CardAction {
  label: string;
  icon: LucideIcon;
  danger?: boolean;
  when?: (rows: Rows) => boolean;
  /** Resolves to true when the conversations have left the list. */
  run: (app: App, rows: Rows) => Promise<unknown>;
}

const organise = (): Promise<typeof import('./organise')> => import('./organise');

/** What can be done to conversations: the card menu, the selection's menu and the palette all read this table. */
const CARD_ACTIONS: CardAction[] = [
  {
    label: 'Rename',
    icon: Pencil,
    when: (rows) => rows.length === 1,
    run: async (app, [row]) => row && (await organise()).rename(app, row),
  },
  {
    label: 'Pin',
    icon: Pin,
    when: (rows) => rows.some((row) => !row.pinned),
    run: async (app, rows) => (await organise()).updateEach(app, rows, () => ({ pinned: true })),
  },
  {
    label: 'Unpin',
    icon: PinOff,
    when: (rows) => rows.some((row) => row.pinned),
    run: async (app, rows) => (await organise()).updateEach(app, rows, () => ({ pinned: false })),
  },
  { label: 'Tags', icon: Tag, run: async (app, rows) => (await organise()).editTags(app, rows) },
  {
    label: 'Move to project',
    icon: FolderInput,
    run: async (app, rows) =>
      (await import('$lib/features/projects/components/commands')).moveConversations(app, rows),
  },
  {
    label: 'Export as a backup',
    icon: FileArchive,
    run: async (app, rows) =>
      (await import('$lib/features/backup/components/back-up')).backUp(app, {
        conversations: rows.map(({ id }) => id),
      }),
  },
  {
    label: 'Archive',
    icon: Archive,
    when: (rows) => rows.some((row) => !row.archived),
    run: async (app, rows) => (await organise()).archive(app, rows),
  },
  {
    label: 'Unarchive',
    icon: ArchiveRestore,
    when: (rows) => rows.some((row) => row.archived),
    run: async (app, rows) => (await organise()).updateEach(app, rows, () => ({ archived: false })),
  },
  {
    label: 'Delete',
    icon: Trash,
    danger: true,
    run: async (app, rows) => (await organise()).remove(app, rows),
  },
];

/** The menu items for these conversations. `ongone` is called once they are archived or deleted. */
export function cardActions(app: App, rows: Rows, ongone?: () => void): MenuAction[] {
  if (rows.length === 0) return [];
  return CARD_ACTIONS.filter(({ when }) => when?.(rows) ?? true).map(({ label, icon, danger, run }) => ({
    label,
    icon,
    danger,
    onselect: async () => (await run(app, rows)) === true && ongone?.(),
  }));
}
