/** Remembers which files each page loaded in its preview, so that an export from the editor knows them too. */
import type { Unsubscribe } from '$lib/base/signal';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { LivePage, PageSource } from '$lib/workspace/preview/live-page';

const seen = new WeakMap<Workspace, Map<string, () => string[]>>();

/** Call the result when the preview closes. */
export function watchPreview({ workspace, id }: PageSource, live: Pick<LivePage, 'files'>): Unsubscribe {
  const pages = seen.get(workspace) ?? new Map<string, () => string[]>();
  const version = (): string | undefined => workspace.get(id)?.revision.hash;
  seen.set(workspace, pages);
  pages.set(id, () => [...live.files.keys()]);
  return () => {
    const [paths, previewed] = [[...live.files.keys()], version()];
    // The page may be changed in order to drop one of the files.
    pages.set(id, () => (version() === previewed ? paths : []));
  };
}

export function seenFiles(workspace: Workspace, id: string): string[] {
  return seen.get(workspace)?.get(id)?.() ?? [];
}
