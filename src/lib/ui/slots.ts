import type { Component } from 'svelte';
import type { App } from '$lib/app';
import type { AgentSettings } from '$lib/domain/config';
import type { ReplyItem } from '$lib/domain/conversation/transcript';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { Session } from '$lib/workspace/session';
import type { Shell } from './state/shell.svelte';
import type { ConversationView } from './state/view.svelte';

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
  /** Takes the place of a reply's Copy button. */
  copyReply: { session: Session; item: ReplyItem };
  /** Under the cards of a reply's files. */
  afterReplyFiles: { session: Session; item: ReplyItem };
  aboveComposer: ChatProps;
  /** Buttons beside Attach files. */
  composer: ChatProps;
  /** Above the tree in the Files drawer. */
  aboveFiles: ChatProps;
  /** Above the tree on a project's page. The workspace holds the project's files alone, without `project/`. */
  aboveProjectFiles: { app: App; workspace: Workspace };
  /** Small buttons in the bar of a repository, a folder or a zip. A project's page has no `view` or `session`. */
  checkoutActions: { app: App; workspace: Workspace; tree: WorkingTree } & Partial<ChatProps>;
  /** Icon buttons beside the name in that bar. */
  checkoutTools: SlotProps['checkoutActions'];
  /** Buttons in the header of All changes. */
  changesActions: { app: App; workspace: Workspace; session?: Session };
  /** Under the tree in the Files drawer. */
  files: ChatProps;
  /** Fields in Chat Settings that apply to this conversation alone. */
  chatSettings: ChatProps;
  /** Fields that a profile sets and a conversation can override. */
  agentSettings: { app: App; value: AgentSettings; onchange: (changes: AgentSettings) => void };
  /** `SettingsGroup`s at the end of Settings › Models, once there is a provider. */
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
