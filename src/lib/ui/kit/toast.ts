import { mount } from 'svelte';
import { messageOf } from '$lib/base/errors';
import { asAction } from './actions';

export interface ToastOptions {
  kind?: 'info' | 'error';
  /** It takes the place of an earlier message with the same topic. */
  topic?: string;
  action?: { label: string; onselect: () => unknown };
  /** Calls `dismiss` once the message no longer holds. Gives the function that stops watching. */
  watch?: (dismiss: () => void) => () => void;
}

let toaster: Promise<{ add(message: string, options: ToastOptions): void }> | undefined;

/** Shows a message for a few seconds. An error stays until it is dismissed. */
export function toast(message: string, options: ToastOptions = {}): void {
  toaster ??= import('./Toaster.svelte').then((module) =>
    mount(module.default, { target: document.body, props: { attempt } }),
  );
  void toaster.then(({ add }) => add(message, options));
}

/** Runs something that the user asked for, and shows its failure as a toast. It counts as unsaved until it ends. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await asAction(action);
  } catch (error) {
    toast(messageOf(error), { kind: 'error' });
  }
}
