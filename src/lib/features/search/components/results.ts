import type { LucideIcon } from '@lucide/svelte';
import Archive from '@lucide/svelte/icons/archive';
import FileText from '@lucide/svelte/icons/file-text';
import MessageSquare from '@lucide/svelte/icons/message-square';
import { goto } from '$app/navigation';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { shownTags } from '$lib/domain/tags';
import type { Snippet } from '$lib/search/snippet';
import type { Features } from '$lib/ui/features.svelte';
import { formatRelativeTime } from '$lib/ui/kit/format';
import { conversationMenu } from '$lib/ui/menus';
import type { AppProps } from '$lib/ui/slots';
import { filterByText } from './filter-by-text';
import { openHit } from './open-hit';
import { passes } from './scope';
import type { SearchState } from './search-state.svelte';

export interface Result {
  group: string;
  label: string;
  icon?: LucideIcon;
  hint?: string;
  chord?: string;
  snippet?: Snippet;
  onselect: () => unknown;
}

type CommandContext = AppProps & { features: Features };

const RECENT = 5;
const MOST_TITLES = 30;

function commandsFor(context: CommandContext, rows: readonly ConversationRow[]): Result[] {
  const { view, conversationId } = context.shell;
  const { features } = context;
  const row = rows.find(({ id }) => id === conversationId);
  const menu = view ? conversationMenu(features, view, row) : [];
  return [
    ...features
      .all('commands')
      .filter(({ when }) => when?.(context) ?? true)
      .map(({ run, ...command }) => ({
        ...command,
        onselect: () => run(context),
      })),
    ...menu.flatMap((item) =>
      item && 'onselect' in item && !item.disabled ? { ...item, hint: 'This conversation' } : [],
    ),
    ...features.all('settings').map(({ id, title, icon }) => ({
      label: `Settings: ${title}`,
      icon,
      onselect: () => goto(`#/settings/${id}`),
    })),
  ].map((command) => ({ ...command, group: 'Commands' }));
}

function resultOf(row: ConversationRow): Result {
  return {
    group: 'Conversations',
    label: row.title,
    icon: row.archived ? Archive : MessageSquare,
    hint: row.archived ? 'Archived' : formatRelativeTime(row.updatedAt),
    onselect: () => goto(`#/c/${row.id}`),
  };
}

export function hitsOf({ app, found }: SearchState): Result[] {
  return found.map(({ hit, place }) => ({
    group: 'Messages and files',
    label: hit.path === undefined ? place.title : `${hit.path} · ${place.title}`,
    icon: hit.kind === 'file' ? FileText : MessageSquare,
    hint: place.archived ? 'Archived' : formatRelativeTime(hit.time),
    snippet: hit.snippet,
    onselect: () => openHit(app, hit, place),
  }));
}

/** Without a query, recent conversations come first and then every command. With one, matching commands come first. */
export function resultsFor(query: string, context: CommandContext, search: SearchState): Result[] {
  const { rows, filter } = search;
  const commands = commandsFor(context, rows);
  if (!query.trim()) {
    const others = rows.filter(({ id, archived }) => !archived && id !== context.shell.conversationId);
    return [...others.slice(0, RECENT).map(resultOf), ...commands];
  }
  const found = filterByText(
    rows.filter((row) => passes(row, filter)),
    query,
    ({ title, tags }) => [title, ...shownTags(tags)].join(' '),
  );
  return [
    ...filterByText(commands, query, ({ label }) => label),
    ...found.slice(0, MOST_TITLES).map(resultOf),
  ];
}
