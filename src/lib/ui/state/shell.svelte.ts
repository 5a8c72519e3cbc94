import { createContext } from 'svelte';
import { goto } from '$app/navigation';
import { page } from '$app/state';
import { newId } from '$lib/base/ids';
import type { LocalState } from '$lib/store/local-state';
import { phone } from '../kit/media';
import { pageHoldsUnsaved } from '../kit/unsaved';
import type { ConversationView } from './view.svelte';

export const [getShell, setShell] = createContext<Shell>();

/** The id is kept per tab, so that a reload returns to the same new conversation and two tabs never share one. */
const NEW_CONVERSATION_KEY = 'easel.draft';
const LAYOUT = { sidebarOpen: true, sidebarWidth: 256, canvasShare: 0.47 };
/** The width in pixels that the sidebar, the chat and the Files drawer need, and what the canvas adds to that. */
const ROOM_FOR_FILES = 1000;
const ROOM_FOR_CANVAS = 560;

/** The state of the frame around every page: the sidebar, the panes' sizes and the conversation on screen. */
export class Shell {
  /** The name of the dialog that is open over the page, such as the palette. See the slot `overlay`. */
  overlay = $state<string>();
  /** The conversation on screen, once it has opened. */
  view = $state.raw<ConversationView>();
  /** The id of the new conversation that `#/` shows. That conversation is listed only once it begins. */
  newConversationId = $state(sessionStorage.getItem(NEW_CONVERSATION_KEY) ?? newId());
  /** Undefined on a page that is not a conversation. */
  readonly conversationId = $derived.by(() => {
    if (page.route.id === '/') return this.newConversationId;
    return page.route.id === '/c/[id]' ? page.params.id : undefined;
  });
  readonly layout = $state({ ...LAYOUT });
  drawerOpen = $state(false);
  windowWidth = $state(innerWidth);

  /** Call it while a component initialises. */
  constructor(local: LocalState) {
    Object.assign(this.layout, local.get('layout', LAYOUT));
    $effect(() => local.set('layout', this.layout));
    $effect(() => sessionStorage.setItem(NEW_CONVERSATION_KEY, this.newConversationId));
  }

  /** Makes `#/` show another new conversation, since the last may belong to a project. Unsent text comes along. */
  resetNewConversation(): void {
    // Replacing the conversation on screen would close its unsaved forms without asking.
    if (page.route.id !== '/' || !pageHoldsUnsaved()) this.newConversationId = newId();
  }

  newConversation(): Promise<void> {
    this.resetNewConversation();
    return goto('#/');
  }

  /** The sidebar gives way to the Files drawer in a window that is too narrow for all the open panes. */
  get #isCrowded(): boolean {
    const { view } = this;
    return !!view?.filesOpen && this.windowWidth < ROOM_FOR_FILES + (view.canvasOpen ? ROOM_FOR_CANVAS : 0);
  }

  /** Whether the sidebar is open is kept separately for a phone's drawer and a wide screen's pane. */
  get sidebarOpen(): boolean {
    return phone.current ? this.drawerOpen : this.layout.sidebarOpen && !this.#isCrowded;
  }

  set sidebarOpen(open: boolean) {
    if (open && this.view && this.#isCrowded) this.view.filesOpen = false;
    if (phone.current) this.drawerOpen = open;
    else this.layout.sidebarOpen = open;
  }
}
