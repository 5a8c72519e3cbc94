import { createElement, type ComponentProps, type ElementType, type FunctionComponent } from 'react';
import { cn } from './utils';

export const FOCUS_RING =
  'outline-none focus-visible:ring-2 focus-visible:ring-ring focus-visible:ring-offset-2 focus-visible:ring-offset-background';

export const DISABLED = 'disabled:cursor-not-allowed disabled:opacity-50';

export const FIELD = `w-full min-w-0 rounded-md border border-input bg-background px-3 py-2 text-sm outline-none placeholder:text-muted-foreground focus-visible:border-ring focus-visible:ring-3 focus-visible:ring-ring/30 aria-invalid:border-destructive ${DISABLED}`;

export const FADE =
  'data-[state=open]:animate-in data-[state=open]:fade-in-0 data-[state=closed]:animate-out data-[state=closed]:fade-out-0';

/** A panel that floats beside its trigger. */
export const FLOATING = `z-50 rounded-md border bg-popover text-popover-foreground shadow-md outline-none data-[state=open]:zoom-in-95 ${FADE}`;

/** A row of a menu or a list of options. */
export const OPTION =
  'relative flex cursor-default items-center gap-2 rounded px-2 py-1.5 text-sm outline-none select-none focus:bg-accent focus:text-accent-foreground data-disabled:pointer-events-none data-disabled:opacity-50';

/** Sizes the icons inside that have no size of their own. */
export const SMALL_ICONS =
  '[&_svg]:shrink-0 [:where(&_.lucide[width="24"]:not([class*=size-],[class*="_h-"]))]:size-4';

/** An element or component with classes that the caller's own can override. */
export function styled<Type extends ElementType>(
  type: Type,
  classes: string,
  defaults?: Partial<ComponentProps<Type>>,
): FunctionComponent<ComponentProps<Type>> {
  return (props) => createElement(type, { ...defaults, ...props, className: cn(classes, props.className) });
}
