import { mount, unmount, type Component } from 'svelte';
import { idleUntil } from '../actions';

const open = new Set<unknown[]>();

/** Waits for the user's answer. A double click asks twice, so a repeat of a question that is still open is cancelled at once. */
export async function askOnce<Answer>(
  key: unknown[],
  ask: () => Promise<Answer>,
): Promise<Answer | undefined> {
  if ([...open].some((other) => other.every((part, at) => part === key[at]))) return undefined;
  open.add(key);
  return idleUntil(ask()).finally(() => open.delete(key));
}

/** Shows a dialog until it calls `onanswer`, and resolves to that answer. Closing it answers undefined. */
export function showDialog<Props extends { onanswer: (answer?: never) => void }>(
  dialog: Component<Props>,
  props: Omit<Props, 'onanswer'>,
): Promise<Parameters<Props['onanswer']>[0]> {
  const show = (resolve: (answer: undefined) => void): void => {
    const onanswer = (answer?: never): void => {
      resolve(answer);
      void unmount(shown);
    };
    const shown = mount(dialog, { target: document.body, props: { ...props, onanswer } as Props });
  };
  const texts = Object.values(props).filter((value) => typeof value === 'string');
  return askOnce([dialog, ...texts], () => new Promise(show));
}
