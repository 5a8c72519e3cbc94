import { fetchAbsentFile } from '$lib/ui/files/missing-files';
import { phone } from '$lib/ui/kit/media';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import type { Candidate } from '../find-files';

/** The conversation lists its canvases by their first opening, so going back to one is remembered here. */
const visited = new WeakMap<ConversationView, string[]>();

/** The ids of the files that the canvas has shown, latest first. The one on show comes last, so Enter goes back. */
export function recentFiles(view: ConversationView): string[] {
  const { canvas, canvases = [] } = view.meta;
  const ids = [...new Set([...(visited.get(view) ?? []), ...canvases.toReversed()])];
  if (!canvas) return ids;
  const others = ids.filter((id) => id !== canvas);
  return view.canvasOpen ? [...others, canvas] : [canvas, ...others];
}

export async function openFound(view: ConversationView, file: Candidate, line?: number): Promise<void> {
  const id = file.absent ? await fetchAbsentFile(view.session.workspace, file.absent) : file.id;
  if (!id) return;
  visited.set(view, [...new Set([id, view.meta.canvas ?? id, ...(visited.get(view) ?? [])])]);
  // On a phone, the drawer would cover the file.
  if (phone.current) view.filesOpen = false;
  if (line) view.showLine(id, line);
  else view.showFile(id);
}
