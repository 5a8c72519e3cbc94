import * as Y from 'yjs';
import * as z from 'zod';
import { fromBase64, type Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import { isObject, parseIfJson } from '$lib/base/json';
import { encodeText } from '$lib/base/text';
import { Conversation } from '$lib/store/documents/conversation';
import { conversationIdOf, SETTINGS_DOC, workspaceDoc } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { checkoutIn } from '$lib/store/documents/stored-checkout';
import { documentFrom } from '$lib/store/read-document';
import { hashesIn, type CopyOrigin } from '../redaction/document-copy';
import { ConversationParts, CopySource, WorkspaceParts } from '../schema';
import { readSettings } from './merge-settings';
import { UNSAVED_WORK_FORMAT } from './write';

const text = z.string();
const HeaderShape = z.looseObject({ format: z.int().positive().default(1) });
const FileShape = z.object({
  device: text.optional(),
  documents: z.array(
    z.looseObject({
      id: text,
      update: z.base64().optional(),
      contents: z.array(text).optional(),
      source: CopySource.optional(),
    }),
  ),
  contents: z.array(z.union([z.object({ hash: text, text }), z.object({ hash: text, base64: z.base64() })])),
});
const ConversationShape = z.object({
  meta: ConversationParts.shape.meta.partial(),
  events: z.array(ConversationParts.shape.events.valueType),
  streams: z.array(z.looseObject({ id: text, parent: text.nullable(), text, reasoning: text })),
  inbox: z.array(
    z.looseObject({
      id: text,
      message: z.looseObject({ text }).optional(),
      goal: z.looseObject({ objective: text }).optional(),
    }),
  ),
});

export interface UnsavedDocument {
  id: string;
  /** The document as the tab held it. */
  doc: Y.Doc;
  /** The document's whole Yjs history. Format 1 lacks it, and has only the latest values. */
  update?: Uint8Array;
  /** Present if `update` is a copy without secrets. */
  source?: CopyOrigin;
  /** The hashes of the blobs that the document refers to. */
  contents: string[];
}

/** A file from "Download unsaved work" that has been read in full and checked. */
export interface UnsavedWork {
  device?: string;
  documents: UnsavedDocument[];
  /** By SHA-256. */
  contents: Map<string, string | Bytes>;
}

function damagedError(what: string): Error {
  return new Error(`This file is damaged: ${what}.`);
}

function parse<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw damagedError(`${what} has a wrong value at “${result.error.issues[0]?.path.join('.')}”`);
}

export async function readUnsavedWork(file: Blob): Promise<UnsavedWork> {
  const json = parseIfJson(await file.text());
  if (typeof json === 'string') throw damagedError('it is cut short, or is no longer JSON');
  if (parse(HeaderShape, json, 'it').format > UNSAVED_WORK_FORMAT)
    throw new Error('This file was made by a newer version of Easel. Update Easel, and try again.');
  const stored = parse(FileShape, json, 'it');

  const contents: UnsavedWork['contents'] = new Map();
  for (const each of stored.contents) {
    const content = 'text' in each ? each.text : fromBase64(each.base64);
    if ((await sha256(typeof content === 'string' ? encodeText(content) : content)) !== each.hash)
      throw damagedError('one of its contents has been changed');
    contents.set(each.hash, content);
  }
  const documents = stored.documents.map(({ id, update: base64, contents: hashes, source, ...parts }) => {
    const update = base64 === undefined ? undefined : fromBase64(base64);
    const doc = update ? documentFrom([update]) : documentFromFormat1(parts);
    if (!doc) throw damagedError(`${id} cannot be read`);
    checkDocument(id, doc);
    const named = hashes ?? hashesIn(parts);
    return { id, doc, update, source, contents: [...new Set(named)] };
  });
  return { device: stored.device, documents, contents };
}

/** A document of format 1, from its parts as JSON. */
function documentFromFormat1(parts: Record<string, unknown>): Y.Doc {
  const doc = new Y.Doc();
  for (const [name, part] of Object.entries(parts)) {
    if (typeof part === 'string') doc.getText(name).insert(0, part);
    if (!isObject(part)) continue;
    for (const [key, value] of Object.entries(part))
      doc.getMap(name).set(key, name === 'streams' ? new Y.Map(Object.entries(value ?? {})) : value);
  }
  return doc;
}

function checkDocument(id: string, doc: Y.Doc): void {
  try {
    if (id === SETTINGS_DOC) {
      readSettings(doc);
    } else if (conversationIdOf(id) !== undefined) {
      const { meta, streams, inbox } = Conversation.of(doc);
      const events = [...doc.getMap('events').values()];
      ConversationShape.parse({ meta: meta.value, events, streams: streams.value, inbox: inbox.value });
    } else if (id.startsWith(workspaceDoc(''))) {
      const table = new FileTable(doc);
      WorkspaceParts.parse({
        files: table.records.value,
        revisions: table.revisions.value,
        checkout: checkoutIn(table),
      });
    }
  } catch (error) {
    const path = error instanceof z.ZodError && error.issues[0]?.path.join('.');
    throw damagedError(path ? `${id} has a wrong value at “${path}”` : `${id} cannot be read`);
  }
}
