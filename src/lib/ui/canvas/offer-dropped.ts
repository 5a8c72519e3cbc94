import { baseName } from '$lib/domain/paths';
import type { Store } from '$lib/store/store';
import type { Canvas } from '$lib/workspace/revisions/canvas';
import { download } from '../kit/download';
import { offer } from '../kit/offer';

/** A workspace can be deleted elsewhere while the user types in it. The last keystrokes then exist only in this tab. */
export async function offerIfDropped(store: Store, canvas: Canvas, path: string): Promise<void> {
  await store.flush();
  if (!canvas.hasUnsavableChange()) return;
  const content = new Blob([canvas.content]);
  offer({
    message: `${path} was deleted before its last change was saved.`,
    label: 'Download',
    onselect: () => download(baseName(path), content),
    isOnlyCopy: true,
  });
}
