import type { FileEntry } from '@zip.js/zip.js/lib/zip-core.js';
import type { Bytes } from '$lib/base/bytes';
import { parseIfJson } from '$lib/base/json';
import { entriesOfZip } from '$lib/base/zip-entries';
import { MAX_FILE_BYTES } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import { list, object, text, type Json } from './importers/fields';
import { NOT_AN_EXPORT } from './json-records';

/** A zip may expand to this size, or to `MAX_EXPANSION` times its own if that is more. */
const ALWAYS_ALLOWED_BYTES = 1e9;
const MAX_EXPANSION = 100;
const CONVERSATIONS = /^conversations(-\d+)?\.json$/i;
const PROJECTS = /(^|\/)projects(-\d+|\/[^/]+)?\.json$/i;
const MEMORIES = /(^|\/)memories(-\d+|\/[^/]+)?\.json$/i;
/**
 * Files that are not reported as left out: indexes, a second copy of the conversations, and file managers' own
 * files.
 */
const IGNORED_FILES =
  /^(export_manifest\.json|conversation_asset_file_names\.json|library_files\.json|chat\.html|\.DS_Store|Thumbs\.db)$/;
const KNOWN_FILES: [RegExp, string][] = [
  [/(^|\/)users?\.json$/, 'Account details'],
  [/(^|\/)(message_feedback|model_comparisons)\.json$/, 'Ratings of replies'],
  [/(^|\/)shared_conversations\.json$/, 'Shared links'],
  [/(^|\/)design_chats\//, 'Design chats'],
];

export interface ArchiveFile {
  name: string;
  size: number;
  /** If set, it is no error for the file to be empty or to hold records that no importer knows. */
  optional?: boolean;
  stream(): ReadableStream<Uint8Array>;
}

export type FindAsset = (id: string) => Promise<{ name: string; bytes: Bytes } | undefined>;

/** Another product's export, whether it came as a zip or as one file. */
export interface SourceArchive {
  /** The files that hold projects, memories and conversations, in that order. */
  parts: ArchiveFile[];
  findAsset: FindAsset;
  /** Describes the entries that have not been read, for the report. */
  unread(): string[];
}

export async function openArchive(file: File): Promise<SourceArchive> {
  if ((await file.slice(0, 2).text()) !== 'PK')
    return { parts: [file], findAsset: () => Promise.resolve(undefined), unread: () => [] };
  const entries = await checkedEntries(file);
  const named = (name: string): FileEntry | undefined =>
    entries.find(({ filename }) => baseName(filename) === name);
  const readJson = async (name: string): Promise<Json> =>
    object(parseIfJson(new TextDecoder().decode(await bytesOf(named(name)))));

  const manifest = object((await readJson('export_manifest.json')).logical_files);
  const listed = list(object(manifest['conversations.json']).files).map((name) => baseName(text(name)));
  const absent = listed.filter((name) => !named(name)).map(missingFile);
  const extras = [PROJECTS, MEMORIES].flatMap((name) =>
    entries.filter(({ filename }) => name.test(filename)),
  );
  const others = entries.filter((entry) => !extras.includes(entry));
  const conversations = conversationsAmong(others, listed, extras.length > 0);
  const read = new Set([...extras, ...conversations]);
  return {
    parts: [
      ...extras.map((entry) => ({ ...archiveFileOf(entry), optional: true })),
      ...conversations.map(archiveFileOf),
      ...absent,
    ],
    findAsset: assetFinder(entries, await readJson('conversation_asset_file_names.json'), read),
    unread: () =>
      describeUnread(entries.filter((entry) => !read.has(entry) && entry.uncompressedSize > '[]'.length)),
  };
}

function describeUnread(entries: FileEntry[]): string[] {
  return [
    ...new Set(
      entries
        .filter(({ filename }) => !IGNORED_FILES.test(baseName(filename)))
        .map(
          ({ filename }) =>
            KNOWN_FILES.find(([name]) => name.test(filename))?.[1] ??
            (filename.endsWith('.json') ? baseName(filename) : 'Files that no message names'),
        ),
    ),
  ];
}

async function checkedEntries(file: File): Promise<FileEntry[]> {
  const all = await entriesOfZip(file);
  if (!all) throw new Error('It is a zip that is cut short or damaged. Download it again.');
  const entries = all.filter(
    (entry): entry is FileEntry => !entry.directory && !baseName(entry.filename).startsWith('._'),
  );
  if (entries.some(({ encrypted }) => encrypted))
    throw new Error('It is a zip with a password. Unpack it and choose the files inside.');
  // The reader stops at the size that an entry declares, so these sizes can be trusted.
  const expanded = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  if (expanded > Math.max(ALWAYS_ALLOWED_BYTES, file.size * MAX_EXPANSION))
    throw new Error(
      `It would expand to ${(expanded / 1e9).toFixed(1)} GB. The limit is ${ALWAYS_ALLOWED_BYTES / 1e9} GB, or ${MAX_EXPANSION} times the zip’s size if that is more.`,
    );
  return entries;
}

/** Where some files are named as conversations, the other JSON is account data or the user's uploads. */
function conversationsAmong(entries: FileEntry[], listed: string[], hasExtras: boolean): FileEntry[] {
  const where = (test: (name: string) => boolean): FileEntry[] =>
    entries.filter(({ filename }) => test(baseName(filename)));
  const named = where((name) => CONVERSATIONS.test(name) || listed.includes(name));
  if (hasExtras) return named;
  const found = named.length > 0 ? named : where((name) => /\.jsonl?$/i.test(name));
  if (found.length > 0) return found;
  const holdsZips = where((name) => /\.zip$/i.test(name)).length > 0;
  throw new Error(holdsZips ? 'It holds other zips. Unpack it and choose those.' : NOT_AN_EXPORT);
}

function archiveFileOf(entry: FileEntry): ArchiveFile {
  const stream = (): ReadableStream<Uint8Array> => {
    let fail: (reason: Error) => void;
    const pipe = new TransformStream<Uint8Array, Uint8Array>({
      start: (controller) => void (fail = (reason) => controller.error(reason)),
    });
    // If the zip library wrote to the pipe directly, a failure could close it as if the file had ended.
    const writer = pipe.writable.getWriter();
    entry.getData(new WritableStream<Uint8Array>({ write: (chunk) => writer.write(chunk) })).then(
      () => writer.close().catch(() => undefined),
      (cause: unknown) =>
        fail(new Error('It is damaged inside the zip. Download the export again.', { cause })),
    );
    return pipe.readable;
  };
  return { name: entry.filename, size: entry.uncompressedSize, stream };
}

function missingFile(name: string): ArchiveFile {
  const error = new Error('The export lists it, but it is not in the zip.');
  return {
    name,
    size: 0,
    stream: () => new ReadableStream({ start: (controller) => controller.error(error) }),
  };
}

/** Undefined for an entry that is too large or damaged. */
async function bytesOf(entry: FileEntry | undefined): Promise<Bytes | undefined> {
  if (!entry || entry.uncompressedSize > MAX_FILE_BYTES) return undefined;
  return entry.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => undefined,
  );
}

/** An asset's file name starts with its id, and goes on with the original name or a mere extension. */
function assetFinder(entries: FileEntry[], names: Json, read: Set<FileEntry>): FindAsset {
  const byId = new Map<string, FileEntry>();
  for (const entry of entries) {
    const name = baseName(entry.filename);
    for (const { index } of name.matchAll(/[-.]|$/g)) byId.set(name.slice(0, index), entry);
  }
  return async (id) => {
    const entry = byId.get(id);
    const bytes = await bytesOf(entry);
    if (!entry || !bytes) return undefined;
    read.add(entry);
    const stored = baseName(entry.filename);
    return { name: text(names[stored]) || text(names[id]) || stored.replace(/\.dat$/, ''), bytes };
  };
}
