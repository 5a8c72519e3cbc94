/**
 * Removes secrets or deleted files from a workspace. A file with a secret in any revision is exported under a new
 * id, so that its revisions, patches and canvas never mix with those of the real file.
 */
import * as Y from 'yjs';
import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import { applyPatches, patchedLength, type Patch } from '$lib/domain/patch';
import type { Redactor } from '$lib/domain/secrets/redaction';
import { copyComments } from '$lib/store/documents/comments';
import { FileTable } from '$lib/store/documents/file-table';
import {
  PAGE_ITEMS,
  PAGE_SITES,
  siteMap,
  siteOf,
  sitesInUse,
  type SiteMember,
  type StoredItem,
} from '$lib/store/documents/page-data';
import { PRUNINGS } from '$lib/store/documents/prunings';
import { revisionId } from '$lib/store/documents/revision-list';
import { recordIdOf } from '$lib/store/records/version-map';
import { makePatch } from '$lib/workspace/merging/make-patch';
import { withRedactedBase } from './checkout-contents';
import {
  copyOf,
  filterEntries,
  mapsOf,
  type DocumentCopy,
  type DocumentMaps,
  type CopyOrigin,
} from './document-copy';
import type { RedactedBlobs } from './redacted-blobs';

export interface RedactedWorkspace {
  /** Undefined if the workspace needs no redaction. */
  copy?: DocumentCopy;
  /** The new id of each file that had a secret blanked out. */
  ids: Map<string, string>;
}

/** The file that an entry of a workspace document is about. */
function fileOf(map: string, key: string, value: unknown): string | undefined {
  if (map === 'files.versions') return recordIdOf(key);
  if (['files', 'canvases', 'typed', 'restored'].includes(map)) return key;
  const isByRevision = ['history', `${PRUNINGS}.kept`, `${PRUNINGS}.starts`].includes(map);
  return (value as { file?: string } | null)?.file ?? (isByRevision ? key.split('.')[0] : undefined);
}

export function withoutFiles(maps: DocumentMaps, ids: Set<string>): DocumentMaps {
  return filterEntries(maps, (...entry) => !ids.has(fileOf(...entry) ?? ''));
}

/** Leaves out what pages have stored, where none of those pages is left. */
function withoutUnusedPageData(maps: DocumentMaps): DocumentMaps {
  const used = sitesInUse(Object.values(maps[PAGE_SITES] ?? {}) as SiteMember[]);
  return filterEntries(
    maps,
    (name, _, entry) => name !== PAGE_ITEMS || used.has((entry as StoredItem)?.site),
  );
}

/**
 * Yields each patched revision with its text and its parent's. Only the texts that a later patch needs stay in
 * memory.
 */
async function* patchedTexts(
  revisions: Revision[],
  contents: RedactedBlobs,
): AsyncGenerator<{ revision: Revision; patch: Patch; before: string; text: string }> {
  const lastUse = new Map(revisions.filter(({ patch }) => patch).map(({ parent, id }) => [parent, id]));
  const texts = new Map<string | undefined, string | undefined>();
  for (const revision of revisions) {
    const { id, parent, patch, hash } = revision;
    const before = texts.get(parent);
    if (lastUse.get(parent) === id) texts.delete(parent);
    if (!patch && lastUse.has(id)) texts.set(id, await contents.text(hash));
    if (!patch || before === undefined) continue;
    const text = applyPatches(before, [patch]);
    if (lastUse.has(id)) texts.set(id, text);
    yield { revision, patch, before, text };
  }
}

/**
 * Whether a patch adds a secret. One can only appear in inserted text or where two pieces meet, so only those
 * places are searched.
 */
function addsSecret(patch: Patch, text: string, redactor: Redactor): boolean {
  let end = 0;
  return patch.some((piece) => {
    const start = end;
    end += patchedLength([piece]);
    const from = typeof piece === 'string' ? start : end;
    const around = text.slice(Math.max(from - redactor.reach, 0), end + redactor.reach);
    return redactor.text(around) !== around;
  });
}

async function holdsSecret(table: FileTable, id: string, contents: RedactedBlobs): Promise<boolean> {
  const { redactor } = contents;
  const revisions = table.index.value.revisions.get(id) ?? [];
  const whole = [
    ...revisions.filter(({ patch }) => !patch),
    ...table.proposals.value.filter(({ file }) => file === id),
    ...[table.canvases.get(id) ?? []].flat(),
  ];
  for (const { hash } of whole) if (await contents.holdsSecret(hash)) return true;
  for await (const { patch, text } of patchedTexts(revisions, contents))
    if (addsSecret(patch, text, redactor)) return true;
  // A patch whose parent cannot be read here is searched by itself.
  return revisions.some(({ patch }) => redactor.json(patch) !== patch);
}

/**
 * Adds a redacted version of a file to `to`, under the id `file`. Its canvas is not copied, so the canvas's text,
 * `typed`, becomes a last revision.
 */
async function addRedacted(
  [from, to]: [FileTable, FileTable],
  { revision: last, ...record }: WorkspaceFile,
  file: string,
  typed: string | undefined,
  contents: RedactedBlobs,
): Promise<void> {
  const { redactor } = contents;
  const revisions = from.index.value.revisions.get(record.id) ?? [];
  const patches = new Map<string, Patch | undefined>();
  let previous = { text: '', redacted: '' };
  for await (const { revision, patch, before, text } of patchedTexts(revisions, contents)) {
    const parent = before === previous.text ? previous.redacted : redactor.fileText(before);
    const isClean = parent === before && !addsSecret(patch, text, redactor);
    const redacted = isClean ? text : redactor.fileText(text);
    previous = { text, redacted };
    // Blanking keeps every position, so a patch still fits unless it touches a key.
    const fits = isClean || applyPatches(parent, [patch]) === redacted;
    patches.set(revision.id, fits ? patch : makePatch(parent, redacted, Infinity));
    if (redacted !== text) contents.hashes.set(revision.hash, await sha256(encodeText(redacted)));
  }

  const ids = new Map<string | undefined, string>();
  const add = (revision: Revision, hash: string, patch?: Patch): void => {
    const id = revisionId({ file, number: revision.number, hash });
    const merged = revision.merged?.flatMap((other) => ids.get(other) ?? []);
    const parent = ids.get(revision.parent);
    to.revisions.put({ ...revision, id, file, hash, patch, parent, merged, canvas: undefined });
    ids.set(revision.id, id);
  };
  for (const revision of revisions) {
    const patch = patches.get(revision.id);
    const hash = revision.patch ? contents.hashOf(revision.hash) : await contents.add(revision.hash);
    if (hash && (patch || !revision.patch)) add(revision, hash, patch);
  }
  const bytes = typed === undefined ? undefined : encodeText(typed);
  if (bytes && (await sha256(bytes)) !== last.hash) {
    const next = { id: '', number: last.number + 1, parent: last.id, size: bytes.length, merged: undefined };
    add({ ...last, ...next, author: 'user' }, await contents.addNew(bytes));
  }

  // If the real file is on the same device, the two share a path, and the later one is shown with a suffix.
  to.records.put({ ...redactor.json(record), id: file, createdAt: record.createdAt + 1 });
  for (const proposal of from.proposals.value.filter((each) => each.file === record.id)) {
    const [hash, base] = [proposal.hash, proposal.base].map((each) => contents.hashOf(each));
    to.proposals.put({ ...proposal, id: `${file}.${proposal.id}`, file, hash: hash ?? '', base: base ?? '' });
  }
}

export async function redactWorkspace(
  doc: Y.Doc,
  contents: RedactedBlobs,
  options: { leftOut: Set<string>; canvasText(revision: string): Promise<string | undefined> },
): Promise<RedactedWorkspace> {
  const { redactor } = contents;
  const ids = new Map<string, string>();
  if (redactor.isEmpty && options.leftOut.size === 0) return { ids };
  const table = new FileTable(doc);
  const added = new FileTable(new Y.Doc());
  // A record's key includes its writer's client id. A fixed id lets a later copy's record replace an earlier
  // copy's.
  added.doc.clientID = 0;
  const originals: CopyOrigin['originals'] = {};

  for (const file of redactor.isEmpty ? [] : table.index.value.byId.values()) {
    if (options.leftOut.has(file.id)) continue;
    const canvas = table.canvases.get(file.id);
    const typed = canvas && (await options.canvasText(canvas.revision));
    if (redactor.json(typed) === typed && !(await holdsSecret(table, file.id, contents))) continue;
    const id = `${file.id}r`;
    await addRedacted([table, added], file, id, typed, contents);
    copyComments(doc, added.doc, file.id, id);
    if (siteMap(doc).has(file.id)) siteMap(added.doc).set(id, { file: id, site: siteOf(doc, file.id) });
    ids.set(file.id, id);
    originals[id] = file.revision.id;
  }

  const gone = new Set([...options.leftOut, ...ids.keys()]);
  const kept = withoutFiles(mapsOf(doc), gone);
  const maps = redactor.json(await withRedactedBase(kept, table, contents));
  if (maps === kept && gone.size === 0) return { ids };
  for (const [name, entries] of Object.entries(mapsOf(added.doc)))
    maps[name] = { ...maps[name], ...(name === 'comments' ? redactor.json(entries) : entries) };
  return { copy: copyOf(doc, withoutUnusedPageData(maps), originals), ids };
}

/** The redacted files that need not be restored, because `doc` has had the real file up to the same revision. */
export function redundantFiles(doc: Y.Doc, { originals = {} }: CopyOrigin): Set<string> {
  const hasHad = (revision: string): boolean =>
    ['history', 'revisions'].some((map) => doc.getMap(map)._map.has(revision));
  return new Set(Object.entries(originals).flatMap(([id, revision]) => (hasHad(revision) ? id : [])));
}
