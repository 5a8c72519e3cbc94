import { Signal } from '$lib/base/signal';

export type Theme = 'system' | 'light' | 'dark';

/** Also read by static/theme.js, before the first paint. */
const KEY = 'easel.theme';

export const theme = new Signal((localStorage.getItem(KEY) ?? 'system') as Theme);

function apply(choice: Theme): void {
  document.documentElement.dataset.theme = choice;
  theme.set(choice);
}

export function setTheme(choice: Theme): void {
  apply(choice);
  localStorage.setItem(KEY, choice);
}

addEventListener('storage', ({ key, newValue }) => key === KEY && apply((newValue ?? 'system') as Theme));
