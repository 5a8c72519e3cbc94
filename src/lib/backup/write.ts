import { allEventRows } from '$lib/export/event-rows';
import type { ExportServices } from '$lib/export/read-transcript';
import { lastCommitSeq } from '$lib/store/catalog';
import { readRedactor } from '$lib/store/device/secrets';
import { SETTINGS_DOC } from '$lib/store/documents/document-ids';
import type { Settings } from '$lib/store/documents/settings';
import { readDocument } from '$lib/store/read-document';
import type { BackupKey } from './encryption';
import { BACKUP_FORMAT, INDEX, MANIFEST, type JobControls } from './layout';
import { projectsInScope, conversationsInScope, type BackupScope } from './scope';
import { settingsInScope } from './settings-records';
import { BackupWriter } from './writer';

/** The parts of the app that a backup reads. It uses the features only for its readable transcripts. */
export interface BackupSource extends ExportServices {
  settings: Settings;
}

export interface BackupOptions extends JobControls {
  scope?: BackupScope;
  key?: BackupKey;
}

export interface BackupSummary {
  conversations: number;
  /** What was left out because it cannot be read on this device. */
  damaged: string[];
  /** The sequence number of the last commit that the backup is sure to hold. */
  seq: number;
}

/** Streams a zip to `output` and closes it. Memory holds one document or file at a time. */
export async function writeBackup(
  { store, settings, features }: BackupSource,
  output: WritableStream,
  options: BackupOptions = {},
): Promise<BackupSummary> {
  const { scope = 'all', key } = options;
  const eventRows = allEventRows(await features());
  await store.flush();
  const seq = await lastCommitSeq(store);
  await store.refresh();
  const rows = await conversationsInScope(store, scope);

  const writer = new BackupWriter(store, await readRedactor(store), eventRows, output, options);
  await writer.addJson(MANIFEST, { format: BACKUP_FORMAT, createdAt: new Date(), salt: key?.salt });
  for (const [done, row] of rows.entries()) {
    options.onProgress?.(done, rows.length);
    await writer.addConversation(row);
  }
  for (const id of projectsInScope(settings, scope))
    await writer.addWorkspace(id, settings.projects.get(id)?.name ?? id);
  const kept = settingsInScope(settings, scope);
  const hashes = scope === 'all' ? (await readDocument(store, SETTINGS_DOC)).hashes : [];
  const shared = await writer.addContents(hashes, 'your skills');
  if (scope === 'all') await writer.addUnknown();
  const { documents, contents, damaged } = writer;
  await writer.addJson(INDEX, {
    settings: { ...writer.redact(kept), contents: shared },
    documents,
    contents,
  });
  await writer.close();
  return { conversations: rows.length, damaged: [...damaged], seq };
}

/** Writes a backup into a blob. The browser keeps a large blob on disk, so memory stays bounded. */
export async function backupBlob(
  source: BackupSource,
  options?: BackupOptions,
): Promise<BackupSummary & { blob: Blob }> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const [summary, blob] = await Promise.all([
    writeBackup(source, writable, options),
    new Response(readable).blob(),
  ]);
  return { ...summary, blob };
}
