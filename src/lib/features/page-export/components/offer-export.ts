import { download } from '$lib/ui/kit/download';
import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
import type { ExportRequest } from '../export-page';

/** Shows what the file would hold, and saves it if the user agrees. */
export async function offerExport(request: ExportRequest): Promise<void> {
  const { default: ExportDialog } = await import('./ExportDialog.svelte');
  const file = await showDialog(ExportDialog, { request });
  if (file?.content) download(file.name, file.content);
}
