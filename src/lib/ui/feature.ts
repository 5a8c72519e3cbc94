/**
 * How a feature adds to the interface. `features/ui.ts` lists a `UiFeature` for each.
 *
 * That list is part of the first screen, so most features put only `tables` in it. The tables, with their labels and
 * icons, load as soon as the user goes beyond an empty first screen, and each component when it is first shown.
 */
import type { LucideIcon } from '@lucide/svelte';
import type { App } from '$lib/app';
import type { Unsubscribe } from '$lib/base/signal';
import type { ConversationEvent, ToolOutcome } from '$lib/domain/conversation/events';
import type { ShownCall } from '$lib/domain/conversation/transcript';
import type { Approval } from '$lib/domain/run';
import type { Session } from '$lib/workspace/session';
import type { Formatting } from './canvas/editor/formatting';
import type {
  Command,
  ConversationAction,
  ConversationMenuItem,
  ListFilter,
  SettingsSection,
  Shortcut,
  SlashCommand,
} from './entries';
import type { Loader } from './kit/types';
import type { Viewers } from './preview/viewer-types';
import type { Slots } from './slots';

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
  /** Imports what shows Markdown formatted in the editor. */
  formatting?: () => Promise<{ formatted: Formatting }>;
  settings?: SettingsSection[];
  /** The palette's commands. It also lists the Conversation menu and the settings sections. */
  commands?: Command[];
  slashCommands?: SlashCommand[];
  conversationMenu?: ConversationMenuItem[];
  conversationActions?: ConversationAction[];
  listFilters?: ListFilter[];
}

export interface ToolViewProps extends ShownCall {
  session: Session;
  running: boolean;
}

export interface ToolView {
  icon: LucideIcon;
  /** Shown under the tool's line, whether that is open or not, in place of the pictures that the tool returned. */
  view?: Loader<ToolViewProps>;
  /** Shown in the open line once there is a result, in place of the raw arguments and output. */
  details?: Loader<ToolViewProps>;
  /** Takes the place of Approve, for a call that the user carries out themselves. `conversation` is the id of the one that asks. */
  approve?: Loader<{ conversation: string; approval: Approval }>;
  /** Whether a result tells of a fault, so that its line stands out. */
  warns?(result: ToolOutcome): boolean;
}
