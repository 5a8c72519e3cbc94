/** The places in which markers are looked for, each read into one text. */
import { vi } from 'vitest';
import { deriveBackupKey } from '$lib/backup/encryption';
import { rawUpdates } from '$lib/backup/redaction/raw-updates';
import { runSchedule, setSchedule } from '$lib/backup/schedule';
import { writeUnsavedWork } from '$lib/backup/unsaved-work/write';
import { backupBlob, type BackupOptions } from '$lib/backup/write';
import { EXPORT_FORMATS, EXPORTERS, type ExportFormat } from '$lib/export/exporters';
import { readTranscript } from '$lib/export/read-transcript';
import { writeTranscript } from '$lib/export/write-transcript';
import { downloadPatch, loadReview } from '$lib/features/children/components/changes';
import { exportPage } from '$lib/features/page-export/export-page';
import { inflate } from '$lib/store/blobs';
import { download } from '$lib/ui/kit/download';
import { zipWorkspace } from '$lib/export/zip-workspace';
import { folderOf } from '../memory-folder';
import { readableDocument, readableUnsavedWork, readableZip, textOf } from '../readable';
import type { World } from './world';

vi.mock('$lib/ui/kit/download');
vi.mock('$lib/sandbox/frame/assets', () => ({ loadAsset: async () => new Uint8Array() }));
// The build needs a worker. Without it, a page is exported as it was written.
vi.mock('$lib/sandbox/preview/build/build-page', () => ({
  buildPage: async (path: string, markup: string) => ({
    path,
    markup,
    files: [],
    addresses: [],
    problems: [],
  }),
}));

export const BACKUPS = ['backup', 'encrypted backup', 'scheduled backup'] as const;
export const EXPORTS = ['conversation export', 'project export'] as const;
const transcriptName = (format: ExportFormat) => `${EXPORTERS[format].label} transcript` as const;
export const TRANSCRIPTS = EXPORT_FORMATS.map(transcriptName);

export type Place =
  | keyof World['requests']
  | keyof Awaited<ReturnType<typeof readStores>>
  | keyof Awaited<ReturnType<typeof readFiles>>;

/** Every string and byte array in stored records, with blobs inflated and each document's updates put together. */
async function readableRecords(records: unknown[]) {
  const texts: string[] = [];
  const blobs = new Map<string, string>();
  const updates = new Map<string, Uint8Array[]>();
  async function read(value: unknown) {
    if (value instanceof Uint8Array) return void texts.push(textOf(value));
    if (!value || typeof value !== 'object') return void texts.push(String(value));
    const { doc, hash, data, update = data, deflated } = value as Record<string, never>;
    if (hash && data) blobs.set(hash, textOf(deflated ? await inflate(data) : data));
    else if (doc && update) updates.set(doc, [...(updates.get(doc) ?? []), update]);
    for (const inner of Object.entries(value).flat()) await read(inner);
  }
  await read(records);
  const documents = [...updates.values()].map((each) => readableDocument(each, (hash) => blobs.get(hash)));
  return [...texts, ...blobs.values(), ...documents].join('\n');
}

export async function readStores({ app, bucket, vault, disk }: World) {
  const tables = await Promise.all(app.store.db.tables.map((table) => table.toArray()));
  const objects = [...bucket.objects.keys()].map((name) => vault.read(name.slice(vault.folder.length)));
  return {
    device: await readableRecords([tables, { ...sessionStorage }]),
    bucket: await readableRecords([[...bucket.objects.keys()], await Promise.all(objects)]),
    disk: (await Promise.all([...disk.values()].map((file) => file.text()))).join('\n'),
  };
}

/** Every kind of file that Easel writes. It ends by filling the storage, for the download of unsaved work. */
export async function readFiles({ app, chat, child, say, write, idOf }: World) {
  const { store } = app;
  const backup = async (options?: BackupOptions) =>
    readableZip((await backupBlob(app, options)).blob, options?.key?.password);

  async function transcript(format: ExportFormat) {
    const options = { format, toolDetails: true, timestamps: true };
    const file = await writeTranscript(await readTranscript(app, chat), options);
    return [transcriptName(format), await file.text()] as const;
  }

  async function scheduled() {
    const backups = new Map<string, File>();
    await setSchedule(store, { folder: folderOf(backups), everyDays: 1, written: [] });
    await runSchedule(app, 'now');
    return readableZip([...backups.values()][0]!);
  }

  async function patch() {
    await downloadPatch(app, await loadReview(app, (await child()).id, chat));
    const [name, file] = vi.mocked(download).mock.lastCall!;
    return `${name}\n${await file.text()}`;
  }

  /** A page that has stored data, with every file of the workspace added. */
  async function page() {
    const source = { workspace: chat.workspace, id: idOf('habits.html') };
    const choices = new Map(source.workspace.files.value.map(({ path }) => [path, true]));
    const html = await (await exportPage({ source }, choices)).content!.text();
    return html.replace(/(?<=base64,)[^"]+/g, (data) => textOf(Buffer.from(data, 'base64')));
  }

  async function unsaved() {
    vi.spyOn(store.db, 'write').mockRejectedValue(new DOMException('Full', 'QuotaExceededError'));
    say(chat, 'Not saved');
    await write('unsaved.md', 'Not saved');
    app.drafts.set('other', { text: 'Not saved', files: [] });
    await store.flush();
    return readableUnsavedWork(await writeUnsavedWork(store));
  }

  return {
    backup: await backup(),
    'encrypted backup': await backup({ key: await deriveBackupKey('open sesame') }),
    'scheduled backup': await scheduled(),
    'conversation export': await backup({ scope: { conversations: [chat.id] } }),
    'project export': await backup({ scope: { project: 'project' } }),
    ...Object.fromEntries(await Promise.all(EXPORT_FORMATS.map(transcript))),
    'zip of files': await readableZip((await zipWorkspace(chat.workspace)).blob),
    'exported page': await page(),
    patch: await patch(),
    'raw log': (await rawUpdates(store, `conversation/${chat.id}`)).map(textOf).join('\n'),
    'unsaved work': await unsaved(),
  };
}
