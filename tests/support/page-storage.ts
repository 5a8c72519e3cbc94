import type { Workspace } from '$lib/workspace/files/workspace';
import type { Stamp } from '$lib/workspace/preview/access';
import { SiteStorage } from '$lib/workspace/preview/site-storage';

/** Writes to a page's `localStorage` as its preview would. Null removes a key. Returns whether it fitted. */
export function storeInPage(
  workspace: Workspace,
  file: string,
  items: Record<string, string | null>,
  stamps: Stamp[] = [],
): boolean {
  return SiteStorage.of(workspace, file).change(Object.entries(items), { file, stamps: () => stamps });
}
