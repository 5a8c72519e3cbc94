import type { Shortcut } from '../entries';
import type { Features } from '../features.svelte';
import { isComposing } from '../kit/keys';
import type { Shell } from '../state/shell.svelte';

/** The keys of every shortcut, in one table so that no two clash. "Mod" is Ctrl, or ⌘ on a Mac. */
export const CHORDS = {
  palette: 'Mod+K',
  find: 'Mod+F',
  goToFile: 'Mod+P',
  newConversation: 'Mod+Shift+O',
  sidebar: 'Mod+\\',
  canvas: 'Mod+Shift+C',
  /** Browsers may keep the first chord for their developer tools. */
  canvasToo: 'Mod+.',
  terminal: 'Mod+`',
  shortcuts: '?',
};

export const SHORTCUTS: Shortcut[] = [
  { chord: CHORDS.newConversation, run: (shell) => shell.newConversation() },
  { chord: CHORDS.sidebar, run: (shell) => (shell.sidebarOpen = !shell.sidebarOpen) },
  { chord: CHORDS.canvas, run: ({ view }) => view?.toggleCanvas() },
  { chord: CHORDS.canvasToo, run: ({ view }) => view?.toggleCanvas() },
  { chord: CHORDS.shortcuts, run: (shell) => (shell.overlay = 'shortcuts') },
];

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
  // On a keyboard layout without Latin letters, the key's position is used.
  const name = /^[ -~]+$/.test(key) ? key : code.replace('Key', '');
  return `Mod+${shiftKey ? 'Shift+' : ''}${name.toUpperCase()}`;
}

/** Handles the shortcuts that work anywhere, unless the focused control has used the key. */
export function handleShortcut(event: KeyboardEvent, shell: Shell, features: Features): void {
  if (event.defaultPrevented || isComposing(event)) return;
  const chord = chordOf(event);
  const shortcut = features.list
    .flatMap(({ shortcuts = [] }) => shortcuts)
    .find((each) => each.chord === chord && (each.when?.(shell, event) ?? true));
  if (!shortcut) return;
  event.preventDefault();
  // A navigation asks before it discards a form. Any other shortcut could replace the dialog without asking.
  if (chord === CHORDS.newConversation || !document.querySelector('dialog[data-unsaved]'))
    void shortcut.run(shell);
}
