import type { LucideIcon } from '@lucide/svelte';
import type { Component } from 'svelte';

export interface MenuAction {
  label: string;
  icon?: LucideIcon;
  /** Quiet text at the end of the line, such as a shortcut. */
  hint?: string;
  onselect: () => unknown;
  /** Makes the item a checkbox, or with `radio` one choice of several. */
  checked?: boolean;
  radio?: boolean;
  danger?: boolean;
  disabled?: boolean;
}

/** Falsy entries are skipped, so an item can be written `condition && { … }`. */
export type MenuItem = MenuAction | { separator: true } | { heading: string } | false | undefined;

/** Spread these on the button that opens a popover or menu. */
export interface TriggerProps {
  popovertarget: string;
  'aria-haspopup': 'menu' | 'dialog';
  'aria-expanded': boolean;
}

export interface Choice<T extends string> {
  value: T;
  label: string;
  icon?: LucideIcon;
}

export interface FieldProps {
  label: string;
  hint?: string;
  error?: string;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
}

/** A dynamic import of a component, which is called when the component is first shown. */
export type Loader<Props extends object> = () => Promise<{ default: Component<Props> }>;
