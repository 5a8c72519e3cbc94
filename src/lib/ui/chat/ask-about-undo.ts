import { mount, unmount } from 'svelte';
import UndoDialog from './UndoDialog.svelte';

/** Undefined if the user closes the dialog. */
export async function askAboutUndo(paths: string): Promise<'undo' | 'keep' | undefined> {
  const { promise, resolve } = Promise.withResolvers<'undo' | 'keep' | undefined>();
  const dialog = mount(UndoDialog, { target: document.body, props: { paths, onanswer: resolve } });
  return promise.finally(() => void unmount(dialog));
}
