import { isComposing } from '../kit/keys';
import type { Shell } from '../state/shell.svelte';

/** "Mod" is Ctrl, or ⌘ on a Mac. */
export const CHORDS = {
  palette: 'Mod+K',
  find: 'Mod+F',
  newConversation: 'Mod+Shift+O',
  sidebar: 'Mod+\\',
  canvas: 'Mod+Shift+C',
  /** Browsers may keep the first chord for their developer tools. */
  canvasToo: 'Mod+.',
  shortcuts: '?',
};

const ACTIONS: Record<string, (shell: Shell) => unknown> = {
  [CHORDS.palette]: (shell) => (shell.overlay = shell.overlay === 'palette' ? undefined : 'palette'),
  [CHORDS.find]: ({ view }) => view?.find(),
  [CHORDS.newConversation]: (shell) => shell.newConversation(),
  [CHORDS.sidebar]: (shell) => (shell.sidebarOpen = !shell.sidebarOpen),
  [CHORDS.canvas]: ({ view }) => view?.toggleCanvas(),
  [CHORDS.canvasToo]: ({ view }) => view?.toggleCanvas(),
  [CHORDS.shortcuts]: (shell) => (shell.overlay = 'shortcuts'),
};

function chordOf({
  key,
  code,
  ctrlKey,
  metaKey,
  shiftKey,
  altKey,
  target,
}: KeyboardEvent): string | undefined {
  if (altKey) return undefined;
  if (!ctrlKey && !metaKey) {
    const typing = target instanceof Element && target.closest('input, textarea, select, [contenteditable]');
    return typing ? undefined : key;
  }
  // A layout without Latin letters goes by the key's position.
  const name = /^[ -~]+$/.test(key) ? key : code.replace('Key', '');
  return `Mod+${shiftKey ? 'Shift+' : ''}${name.toUpperCase()}`;
}

/** The browser's own Find serves other pages and dialogs, and a second press in the Find bar. */
function leavesFindToBrowser({ target }: KeyboardEvent, { view }: Shell): boolean {
  return !view || (target instanceof Element && !!target.closest('dialog, [role=search]'));
}

/** Handles the shortcuts that work anywhere, unless the focused control has used the key. */
export function handleShortcut(event: KeyboardEvent, shell: Shell): void {
  if (event.defaultPrevented || isComposing(event)) return;
  const chord = chordOf(event) ?? '';
  const action = ACTIONS[chord];
  if (!action || (chord === CHORDS.find && leavesFindToBrowser(event, shell))) return;
  event.preventDefault();
  // The others could replace a dialog without asking.
  if (chord === CHORDS.newConversation || !document.querySelector('dialog[data-unsaved]')) void action(shell);
}
