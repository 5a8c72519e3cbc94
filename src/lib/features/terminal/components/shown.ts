/** Whether a conversation's terminal is on screen. */
import { focusComposer } from '$lib/ui/composer/focus-composer';
import { phone } from '$lib/ui/kit/media';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import { WeakState } from '$lib/ui/state/weak-state.svelte';

/** Each request to show the terminal is a new value, so that it takes the focus again. */
interface ShowRequest {
  /** What had the focus, and gets it back. */
  from: Element | null;
  /** The terminal has yet to take the focus. */
  wantsFocus: boolean;
}

export const showRequests = new WeakState<ConversationView, ShowRequest>();

export function show(view: ConversationView): void {
  showRequests.set(view, { from: document.activeElement, wantsFocus: true });
  view.canvasOpen = true;
  if (phone.current) view.filesOpen = false;
}

export function hide(view: ConversationView): void {
  const from = showRequests.get(view)?.from;
  showRequests.set(view, undefined);
  if (!view.canvas) view.canvasOpen = false;
  // What had the focus may have been hidden by the terminal, or be gone.
  requestAnimationFrame(() => {
    const isThere = from instanceof HTMLElement && from !== document.body && from.checkVisibility();
    if (document.activeElement !== document.body) return;
    if (isThere) from.focus();
    else focusComposer();
  });
}

/** The shortcut goes to the terminal, and hides it when pressed there. */
export function toggle(view: ConversationView): void {
  if (document.activeElement?.closest('[data-terminal]')) hide(view);
  else show(view);
}
