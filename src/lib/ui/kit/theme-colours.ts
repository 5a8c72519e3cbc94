import { MediaQuery } from 'svelte/reactivity';
import { fromStore } from 'svelte/store';
import { theme } from './theme';

const NAMES = ['page', 'side', 'ink', 'muted', 'accent', 'soft', 'line'] as const;

export type ThemeColours = Record<(typeof NAMES)[number], string>;

const chosen = fromStore(theme);
const systemDark = new MediaQuery('prefers-color-scheme: dark');

/** Whether the page is light or dark at present. An effect that calls it runs again when that changes. */
export function colourScheme(): 'light' | 'dark' {
  if (chosen.current !== 'system') return chosen.current;
  return systemDark.current ? 'dark' : 'light';
}

/** The theme's present colours, for a frame or a picture that cannot see the page's variables. */
export function themeColours(): ThemeColours {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.colorScheme = colourScheme();
  const entries = NAMES.map((name) => {
    probe.style.color = `var(--color-${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(entries) as ThemeColours;
}
