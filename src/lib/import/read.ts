import { messageOf } from '$lib/base/errors';
import { isObject, parseIfJson } from '$lib/base/json';
import { excerpt } from '$lib/base/text';
import { convert, type ImportedConversation } from './convert';
import { firstText, object, type Json } from './importers/fields';
import type { Extras, Importer } from './importers/importer';
import { IMPORTERS } from './importers/table';
import { NOT_AN_EXPORT, recordsIn } from './json-records';
import { openArchive, type FindAsset, type ArchiveFile } from './source-archive';

/** Small conversations are batched, because each commit costs a write to disk and an update of the sidebar. */
const BATCH_BYTES = 2_000_000;
const BATCH_ITEMS = 100;
/** A file that starts with this many unknown records is taken not to be an export. */
const MAX_UNKNOWN_AT_START = 100;

export interface ImportProblem {
  name: string;
  reason: string;
}

type ProductExtras = Extras & { product: string };

export type ImportItem =
  | { kind: 'conversation'; conversation: ImportedConversation; extras: ProductExtras }
  | { kind: 'extras'; extras: ProductExtras }
  /** A conversation that is skipped, or a file that cannot be read to its end. */
  | ({ kind: 'skipped' | 'unreadable' } & ImportProblem);

export interface ImportBatch {
  items: ImportItem[];
  /** From 0 to 1. */
  progress: number;
  last?: boolean;
}

/** The records of one conversation. `importer` is missing if none recognises them, or if they are not JSON. */
interface RecordGroup {
  importer?: Importer;
  record: Json;
  following: Json[];
  /** Set for a record that is not a conversation, such as a project. */
  extras?: Extras;
  damaged?: boolean;
}

/** Reads exports as a stream of batches. It reads no further until the next batch is asked for. */
export async function* readExports(files: File[]): AsyncGenerator<ImportBatch, undefined> {
  const total = files.reduce((sum, { size }) => sum + size, 0) || 1;
  let items: ImportItem[] = [];
  let batchBytes = 0;
  let progress = 0;
  for (const file of files) {
    const onRead = (bytes: number, shareOfFile: number): void => {
      batchBytes += bytes;
      progress += (shareOfFile * file.size) / total;
    };
    for await (const item of itemsOfFile(file, onRead)) {
      items.push(item);
      if (item.kind === 'conversation')
        for (const blob of item.conversation.blobs.values()) batchBytes += blob.length;
      if (batchBytes < BATCH_BYTES && items.length < BATCH_ITEMS) continue;
      yield { items, progress };
      items = [];
      batchBytes = 0;
    }
  }
  yield { items, progress: 1, last: true };
}

async function* itemsOfFile(
  file: File,
  onRead: (bytes: number, shareOfFile: number) => void,
): AsyncGenerator<ImportItem> {
  const archive = await openArchive(file).catch(messageOf);
  if (typeof archive === 'string') return yield { kind: 'unreadable', name: file.name, reason: archive };
  const size = archive.parts.reduce((sum, part) => sum + part.size, 0);
  for (const part of archive.parts) {
    try {
      let position = 0;
      for await (const group of groupsOf(part, (bytes) => onRead(bytes, bytes / size)))
        yield await itemOf(group, `Conversation ${++position} in ${part.name}`, archive.findAsset);
    } catch (error) {
      const name = part === file ? file.name : `${part.name} in ${file.name}`;
      yield { kind: 'unreadable', name, reason: messageOf(error) };
    }
  }
  yield { kind: 'extras', extras: { product: '', leftOut: archive.unread() } };
}

async function* groupsOf(part: ArchiveFile, onRead: (bytes: number) => void): AsyncGenerator<RecordGroup> {
  /**
   * Groups wait here until the file is known to be an export, and until no more records of the last group can
   * follow.
   */
  const held: RecordGroup[] = [];
  let isExport = false;
  try {
    for await (const json of recordsIn(part.stream(), onRead)) {
      const record = parseIfJson(json);
      const last = held.at(-1);
      if (last?.importer?.continues && last.record.messages === undefined) {
        if (!isObject(record)) last.damaged = true;
        else if (last.importer.continues(record)) last.following.push(record);
        if (!isObject(record) || last.importer.continues(record)) continue;
      }
      const group = groupOf(record, json);
      isExport ||= group.importer !== undefined;
      if (isExport) yield* held.splice(0);
      if (held.push(group) > MAX_UNKNOWN_AT_START) break;
    }
  } catch (error) {
    if (isExport) yield* held;
    throw error;
  }
  if (isExport) yield* held;
  else if (!part.optional) throw new Error(whyNotAnExport(held));
  else if (held.length > 0) yield { record: {}, following: [], extras: { leftOut: [part.name] } };
}

function groupOf(record: unknown, json: string): RecordGroup {
  if (isObject(record)) {
    for (const importer of IMPORTERS) {
      if (importer.recognises(record)) return { record, following: [], importer };
      const extras = importer.readExtras?.(record);
      if (extras) return { record, following: [], importer, extras };
    }
    return { record, following: [] };
  }
  const title = /"(?:title|name)"\s*:\s*"([^"]*)"/.exec(json)?.[1];
  return { record: { title }, following: [], damaged: true };
}

function whyNotAnExport([first]: RecordGroup[]): string {
  if (!first) return 'It holds no conversations.';
  if (first.damaged) return 'It is not valid JSON.';
  return /"https:[^"]*(\.zip|export|download)/i.test(JSON.stringify(first.record))
    ? 'It only lists the parts of an export. Download the zips that it links to, and choose those.'
    : NOT_AN_EXPORT;
}

async function itemOf(
  { importer, record, following, damaged, extras }: RecordGroup,
  fallbackName: string,
  findAsset: FindAsset,
): Promise<ImportItem> {
  if (extras) return { kind: 'extras', extras: { ...extras, product: importer?.name ?? '' } };
  try {
    if (damaged) throw new Error('It is not valid JSON.');
    if (!importer) throw new Error('It has no messages.');
    const chat = importer.read(record, following);
    return {
      kind: 'conversation',
      conversation: await convert(importer.name, chat, findAsset),
      extras: { ...chat.extras, product: importer.name },
    };
  } catch (error) {
    const name = firstText(record.title, record.name, object(record.conv).name) ?? fallbackName;
    return { kind: 'skipped', name: excerpt(name, 100), reason: messageOf(error) };
  }
}
