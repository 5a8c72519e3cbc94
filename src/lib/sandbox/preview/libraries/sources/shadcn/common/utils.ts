import { clsx, type ClassValue } from 'clsx';
import { twMerge } from 'tailwind-merge';
import { startTheme } from './theme';

// An HTML page that brings its own Tailwind lacks the theme. The build runs this too, without a document.
const theme = typeof document !== 'undefined' && startTheme();
if (theme) document.head.insertAdjacentHTML('afterbegin', `<style type="text/tailwindcss">${theme}</style>`);

/** Joins class names. Of two that set the same thing, the later wins. */
export function cn(...inputs: ClassValue[]): string {
  return twMerge(clsx(inputs));
}
