/**
 * How a feature adds to the interface. `features/ui.ts` lists a `UiFeature` for each.
 *
 * That list is part of the first screen, so most features put only `tables` in it. The tables, with their labels and
 * icons, load as soon as the user goes beyond an empty first screen, and each component when it is first shown.
 */
import type { LucideIcon } from '@lucide/svelte';
import type { Component } from 'svelte';
import type { App } from '$lib/app';
import type { Bytes } from '$lib/base/bytes';
import type { Unsubscribe } from '$lib/base/signal';
import type { AgentSettings } from '$lib/domain/config';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { Attachment, ConversationEvent } from '$lib/domain/conversation/events';
import type { ShownCall } from '$lib/domain/conversation/transcript';
import type { FileKindId } from '$lib/domain/file-kinds';
import type { PageSource } from '$lib/workspace/preview/live-page';
import type { Session } from '$lib/workspace/session';
import type { MenuItem } from './kit/types';
import type { Shell } from './state/shell.svelte';
import type { ConversationView } from './state/view.svelte';

export interface UiFeature {
  /** Only the parts that can appear on an empty first screen. All others go in the tables. */
  slots?: Slots;
  shortcuts?: Shortcut[];
  /** Runs before the router reads the page's address, so that it can handle a redirect from another site. */
  beforeRouting?: () => void;
  /** Begins background work when the tab opens. It may return a function that ends the work. */
  start?: (app: App) => Unsubscribe | undefined;
  /** Imports `components/tables.ts`. The build joins the files of that name, so that all load in one request. */
  tables?: () => Promise<{ default: UiTables }>;
}

export interface UiTables {
  slots?: Slots;
  /** What the transcript shows for an event, by its kind. A kind without a card shows nothing. */
  cards?: { [Event in ConversationEvent as Event['kind']]?: Loader<{ session: Session; event: Event }> };
  /** How the transcript shows a tool call, by the tool's name. A final `*` matches any rest of a name. */
  tools?: Record<string, ToolView>;
  viewers?: Viewers;
  settings?: SettingsSection[];
  /** The palette's commands. It also lists the Conversation menu and the settings sections. */
  commands?: Command[];
  slashCommands?: SlashCommand[];
  conversationMenu?: ConversationMenuItem[];
  conversationActions?: ConversationAction[];
  listFilters?: ListFilter[];
}

/** A dynamic import of a component, which is called when the component is first shown. */
export type Loader<Props extends object> = () => Promise<{ default: Component<Props> }>;

export interface AppProps {
  app: App;
  shell: Shell;
}

export interface ChatProps {
  view: ConversationView;
  session: Session;
}

/**
 * A slot is a named place on screen where features can show components. These are the slots, each with the props
 * that it gives them. `canvas/slots.ts` adds those of the canvas.
 */
export interface SlotProps {
  /** Across the window, above every page. */
  banner: AppProps;
  /** Dialogs that open over any page when `shell.overlay` names them. */
  overlay: AppProps & { onclose: () => void };
  /** Rows under New conversation. */
  sidebarLinks: AppProps;
  /** Above the list of conversations. */
  sidebar: AppProps;
  /** Under the list of conversations, once it has some to show. */
  sidebarFooter: AppProps;
  /** Takes the place of the word "Saved". */
  saveStatus: { app: App };
  /** Before and after the conversation's title. */
  headerStart: ChatProps;
  headerEnd: ChatProps;
  aboveTranscript: ChatProps;
  /** After the last event. It scrolls with the transcript. */
  transcriptEnd: ChatProps;
  aboveComposer: ChatProps;
  /** Buttons beside Attach files. */
  composer: ChatProps;
  /** Under the tree in the Files drawer. */
  files: ChatProps;
  /** Fields in Chat Settings that apply to this conversation alone. */
  chatSettings: ChatProps;
  /** Fields that a profile sets and a conversation can override. */
  agentSettings: { app: App; value: AgentSettings; onchange: (changes: AgentSettings) => void };
  /** `SettingsGroup`s at the end of Settings → Models, once there is a provider. */
  modelSettings: { app: App };
}

export type SlotName = keyof SlotProps;

/** A slot shows its parts in the order of the list of features. */
export type Slots = { [Name in SlotName]?: SlotPart<SlotProps[Name]>[] };

export type SlotPart<Props extends object> = {
  /** The part is shown, and its code fetched, only while this holds. It runs again when state that it reads changes. */
  when?: (props: Props) => unknown;
} & ({ component: SlotComponent<Props> } | { load: () => Promise<{ default: SlotComponent<Props> }> });

/** It declares only those of the slot's props that it needs, which may be none. */
type SlotComponent<Props extends object> = Component<Props> | Component<Record<string, never>>;

export interface Shortcut {
  /** One of `CHORDS` in `commands/shortcuts.ts`. */
  chord: string;
  /** Where this is false, the browser keeps the keys. */
  when?: (shell: Shell, event: KeyboardEvent) => boolean;
  run: (shell: Shell) => unknown;
}

export interface ToolViewProps extends ShownCall {
  session: Session;
  running: boolean;
}

export interface ToolView {
  icon: LucideIcon;
  /** Shown under the tool's line, whether that is open or not, in place of the pictures that the tool returned. */
  view?: Loader<ToolViewProps>;
}

/** A viewer shows a file as what it describes: a page, a table or a picture. They are listed by kind of file. */
export type Viewers = Partial<Record<FileKindId, Viewer>>;

export type Viewer = TextViewer | BytesViewer;

/** Shows a file's text, in the Files drawer and as the canvas's Preview, where the text changes as it is edited. */
export interface TextViewer {
  takes: 'text';
  load: Loader<TextViewerProps>;
}

export interface TextViewerProps {
  path: string;
  text: string;
  /** The file that the text is from, and the workspace whose other files it may use. */
  source: PageSource;
  /** Whether a page's scripts may start. It is true only when the user has just asked for the preview. */
  start: boolean;
  /** Called when a page starts afresh, so that its earlier errors can be cleared. */
  onrun: () => void;
  /** Called with each error that a page's scripts throw. */
  onerror: (message: string) => void;
  /** Called when the user follows a link to the workspace file with this path. */
  onopen: (path: string) => void;
}

/** Shows one revision of a file that is not text. */
export interface BytesViewer {
  takes: 'bytes';
  load: Loader<BytesViewerProps>;
}

export interface BytesViewerProps {
  path: string;
  bytes: Bytes;
}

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
