import type { ReactElement } from 'react';
import { cn } from './utils';

const PATHS = {
  check: 'M4 12.5l5 5L20 6.5',
  close: 'M6 6l12 12M18 6L6 18',
  dash: 'M5 12h14',
  dots: 'M5 12h.5M12 12h.5M19 12h.5',
  down: 'M6 9l6 6 6-6',
  left: 'M15 6l-6 6 6 6',
  right: 'M9 6l6 6-6 6',
  search: 'M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 16l4 4',
  up: 'M6 15l6-6 6 6',
};

/** The few icons that the controls need, so that they do not load all of Lucide. */
export function Glyph({ name, className }: { name: keyof typeof PATHS; className?: string }): ReactElement {
  return (
    <svg
      aria-hidden
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      strokeWidth={2}
      strokeLinecap="round"
      strokeLinejoin="round"
      className={cn('size-4 shrink-0', className)}
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
