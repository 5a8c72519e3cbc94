import Archive from '@lucide/svelte/icons/archive';
import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
import Pencil from '@lucide/svelte/icons/pencil';
import Pin from '@lucide/svelte/icons/pin';
import PinOff from '@lucide/svelte/icons/pin-off';
import Tag from '@lucide/svelte/icons/tag';
import Trash from '@lucide/svelte/icons/trash';
import type { ConversationAction } from '../entries';

const organise = (): Promise<typeof import('./organise')> => import('./organise');

export const CONVERSATION_ACTIONS: ConversationAction[] = [
  {
    order: 10,
    label: 'Rename',
    icon: Pencil,
    when: (rows) => rows.length === 1,
    run: async (app, [row]) => row && (await organise()).rename(app, row),
  },
  {
    order: 20,
    label: 'Pin',
    icon: Pin,
    when: (rows) => rows.some((row) => !row.pinned),
    run: async (app, rows) => (await organise()).updateEach(app, rows, () => ({ pinned: true })),
  },
  {
    order: 30,
    label: 'Unpin',
    icon: PinOff,
    when: (rows) => rows.some((row) => row.pinned),
    run: async (app, rows) => (await organise()).updateEach(app, rows, () => ({ pinned: false })),
  },
  { order: 40, label: 'Tags', icon: Tag, run: async (app, rows) => (await organise()).editTags(app, rows) },
  {
    order: 70,
    label: 'Archive',
    icon: Archive,
    when: (rows) => rows.some((row) => !row.archived),
    run: async (app, rows) => (await organise()).archive(app, rows),
  },
  {
    order: 80,
    label: 'Unarchive',
    icon: ArchiveRestore,
    when: (rows) => rows.some((row) => row.archived),
    run: async (app, rows) => (await organise()).updateEach(app, rows, () => ({ archived: false })),
  },
  {
    order: 90,
    label: 'Delete',
    icon: Trash,
    danger: true,
    run: async (app, rows) => (await organise()).remove(app, rows),
  },
];
