import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import { phone } from '$lib/ui/kit/media';
import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import type { Workspace } from '$lib/workspace/files/workspace';
import UpdateDialog from './UpdateDialog.svelte';

export interface UpdateSource {
  app: App;
  workspace: Workspace;
  /** A project's page has none. */
  view?: ConversationView;
}

/** Updates the files while a dialog shows how that goes. It resolves once that is closed. */
export async function openUpdate({ app, workspace, view }: UpdateSource): Promise<void> {
  const tree = workingTreeOf(workspace);
  if (!tree) return;
  // The dialog outlasts the page that opened it.
  const file = await withHandle(app.sessions.openVolume(tree.volume.id), (volume) =>
    showDialog(UpdateDialog, { app, volume, canOpenFiles: view !== undefined }),
  );
  if (!file || !view) return;
  view.openInCanvas(file);
  view.requested &&= { ...view.requested, review: true };
  if (phone.current) view.filesOpen = false;
}
