/** The entries that a feature can add to the interface's lists: settings sections, commands, shortcuts and menus. */
import type { LucideIcon } from '@lucide/svelte';
import type { App } from '$lib/app';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { Attachment } from '$lib/domain/conversation/events';
import type { Loader, MenuItem } from './kit/types';
import type { AppProps } from './slots';
import type { Shell } from './state/shell.svelte';
import type { ConversationView } from './state/view.svelte';

/** An entry of a list that the core and several features share. */
export interface Ordered {
  /** Entries are sorted by this number, and those without one come last. The core's are in `shell/tables.ts`. */
  order?: number;
}

export interface SettingsSection extends Ordered {
  /** The section's address is `#/settings/<id>`. */
  id: string;
  title: string;
  icon: LucideIcon;
  /** A component without props, made of `SettingsGroup`s. */
  load: Loader<Record<string, never>>;
}

export interface Command extends Ordered {
  label: string;
  icon: LucideIcon;
  /** Only shown beside the label. A `Shortcut` makes it work. */
  chord?: string;
  when?: (props: AppProps) => boolean;
  run: (props: AppProps) => unknown;
}

export interface Shortcut {
  /** One of `CHORDS` in `commands/shortcuts.ts`. */
  chord: string;
  /** Where this is false, the browser keeps the keys. */
  when?: (shell: Shell, event: KeyboardEvent) => boolean;
  run: (shell: Shell) => unknown;
}

/** Calls `send` with the files that are attached in the composer, and resolves to whether it did. */
export type WithFiles = (send: (attachments?: Attachment[]) => void) => Promise<boolean>;

export interface SlashCommand extends Ordered {
  name: string;
  description: string;
  /** Says what must follow the name. Choosing such a command from the list completes its name and does not run it. */
  argument?: string;
  /** For a command that need not start the message: gives its argument, or undefined if the text is not this command. */
  findArgument?: (text: string) => string | undefined;
  /** Attached files stay in the composer unless it calls `withFiles`. If it returns false, the text stays too. */
  run: (view: ConversationView, argument: string, withFiles: WithFiles) => unknown;
}

export interface ConversationMenuItem extends Ordered {
  /** The menu has what concerns the conversation's content first, and how it is set up under a line. */
  group: 'content' | 'setup';
  label: string;
  icon: LucideIcon;
  /** `row` is the conversation's row in the list. A conversation that has not begun has none. */
  when?: (view: ConversationView, row?: ConversationRow) => boolean;
  run: (view: ConversationView) => unknown;
}

/** Something to do to one or several conversations. The sidebar's menus and the Conversation menu offer it. */
export interface ConversationAction extends Ordered {
  label: string;
  icon: LucideIcon;
  danger?: boolean;
  when?: (rows: readonly ConversationRow[]) => boolean;
  /** Resolves to true when the conversations have left the list. */
  run: (app: App, rows: readonly ConversationRow[]) => Promise<unknown>;
}

/** What the user chose in the sidebar's Filter menu. A feature adds its own fields by declaration merging. */
export interface FilterChoices {
  showArchived?: boolean;
  tag?: string;
}

/** A part of the sidebar's Filter menu. */
export interface ListFilter extends Ordered {
  /** Whether a conversation is listed. A child is not asked about, since it is listed with its parent. */
  passes: (row: ConversationRow, choices: FilterChoices) => boolean;
  /** Whether it may be hiding conversations. The menu's button is then highlighted. */
  isActive: (choices: FilterChoices) => boolean;
  items: (
    rows: readonly ConversationRow[],
    choices: FilterChoices,
    change: (choices: FilterChoices) => void,
  ) => MenuItem[];
}
