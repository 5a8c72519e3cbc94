import { pictureFormatOf, type Bytes, type PictureFormat } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import type { Attachment, ImageRef } from '$lib/domain/conversation/events';
import { fileKindOf, isPicture } from '$lib/domain/file-kinds';
import { textOfFile, type FileChange, type FileRecord, type Revision } from '$lib/domain/files';
import { freePath } from '$lib/domain/paths';
import { preparePicture } from '$lib/workspace/formats/picture';
import { derivedId } from './derived-id';
import { safeName } from './importers/file-names';
import type { SourceFile } from './importers/importer';
import type { FindAsset } from './source-archive';

/** A larger picture is scaled down for the model, since providers limit the size. */
const MAX_PICTURE_BYTES = 1_500_000;
const MAX_SHOWN_CHARACTERS = 80_000;

export interface ImportedFile {
  record: FileRecord;
  /** Oldest first. */
  revisions: Revision[];
}

/** Gathers one conversation's files, their revisions and their contents. */
export class FileCollector {
  readonly files = new Map<string, ImportedFile>();
  readonly blobs = new Map<string, string | Bytes>();
  /** How many of the files that messages name are not in the export. */
  missing = 0;
  readonly #paths = new Set<string>();

  constructor(readonly findAsset: FindAsset) {}

  /** Creates the file, or adds a revision unless the last one has this content. */
  async write(id: string, name: string, content: string | Bytes, time: number): Promise<FileChange> {
    const { hash, size } = await this.#keep(content);
    const file = this.files.get(id) ?? this.#create(id, name, time);
    const last = file.revisions.at(-1);
    if (last?.hash !== hash) {
      const number = file.revisions.length + 1;
      const binary = typeof content !== 'string' || undefined;
      file.revisions.push({
        id: `${id}.${number}.${hash.slice(0, 8)}`,
        file: id,
        number,
        hash,
        size,
        binary,
        author: 'import',
        time,
      });
    }
    return { id, path: file.record.path, hash, before: null, revision: file.revisions.length };
  }

  /** Stores a message's file. If the export lacks it, the attachment has only its name, and there is no `change`. */
  async attach(source: SourceFile, time: number): Promise<{ attachment: Attachment; change?: FileChange }> {
    const asset = source.asset === undefined ? undefined : await this.findAsset(source.asset);
    const given = source.content ?? asset?.bytes;
    let name = safeName(source.name.includes('.') ? source.name : (asset?.name ?? source.name));
    if (given === undefined) {
      this.missing++;
      return { attachment: { file: '', path: name, size: 0, text: '[This file was not in the export.]' } };
    }
    const content = typeof given === 'string' ? given : (textOfFile(given) ?? given);
    const format = typeof content === 'string' ? undefined : pictureFormatOf(content);
    if (format && !isPicture(name)) name += `.${format.extension}`;
    // An export holds a document's extracted text, and not the file.
    if (typeof given === 'string' && fileKindOf({ path: name })?.category === 'document') name += '.txt';

    const { hash, size } = await this.#keep(content);
    const change = await this.write(derivedId('file', name, hash), name, content, time);
    const image =
      typeof content !== 'string' && format ? await this.#picture(name, content, format) : undefined;
    const text = image ? undefined : shownText(content);
    return { attachment: { file: change.id, path: change.path, size, text, image }, change };
  }

  #create(id: string, name: string, createdAt: number): ImportedFile {
    const path = freePath(safeName(name), (taken) => this.#paths.has(taken));
    const file = { record: { id, path, createdAt }, revisions: [] };
    this.#paths.add(path);
    this.files.set(id, file);
    return file;
  }

  async #keep(content: string | Bytes): Promise<{ hash: string; size: number }> {
    const bytes = typeof content === 'string' ? encodeText(content) : content;
    const hash = await sha256(bytes);
    this.blobs.set(hash, content);
    return { hash, size: bytes.length };
  }

  /** Returns undefined for a picture that cannot be decoded, which is then kept as an ordinary file. */
  async #picture(name: string, bytes: Bytes, { mediaType }: PictureFormat): Promise<ImageRef | undefined> {
    const picture =
      bytes.length > MAX_PICTURE_BYTES
        ? await preparePicture(name, bytes).catch(() => undefined)
        : { bytes, mediaType };
    return picture && { hash: (await this.#keep(picture.bytes)).hash, mediaType: picture.mediaType };
  }
}

function shownText(content: string | Bytes): string {
  if (typeof content !== 'string') return '[Not shown. Use read_file or a script to read it.]';
  if (content.length <= MAX_SHOWN_CHARACTERS) return content;
  return `${content.slice(0, MAX_SHOWN_CHARACTERS).toWellFormed()}\n[This is the start. Use read_file for the rest.]`;
}
