import animations from 'tw-animate-css?raw';
import { startTheme } from '../shadcn/common/theme';
import { start } from './runtime';

/** Components switch to their dark colours with a class of their own, whatever the system prefers. */
const APP = `
@custom-variant dark (&:where(.dark, .dark *));
@layer base {
  body { background: var(--background); color: var(--foreground); }
}`;

/** Starts Tailwind for a component that has no page of its own. */
export function startApp(): void {
  start({ version: 3, css: animations + startTheme() + APP });
}
