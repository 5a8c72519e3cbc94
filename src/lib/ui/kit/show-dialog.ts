import { mount, unmount, type Component } from 'svelte';
import { idleUntil } from './actions';

/** Shows a dialog until it calls `onanswer`, and resolves to that answer. Closing it answers undefined. */
export function showDialog<Props extends { onanswer: (answer?: never) => void }>(
  dialog: Component<Props>,
  props: Omit<Props, 'onanswer'>,
): Promise<Parameters<Props['onanswer']>[0]> {
  const answered = new Promise<undefined>((resolve) => {
    const onanswer = (answer?: never): void => {
      resolve(answer);
      void unmount(shown);
    };
    const shown = mount(dialog, { target: document.body, props: { ...props, onanswer } as Props });
  });
  return idleUntil(answered);
}
