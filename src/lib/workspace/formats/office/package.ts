import { signatureOf, type Bytes } from '$lib/base/bytes';
import { mismatchOf } from '../true-format';
import { LimitError, openZip, type ZipEntry } from '../zip';
import { children, parseXml, streamXml, type XmlElement, type XmlHandlers } from './xml';

const FORMATS = {
  docx: { noun: 'a Word document', old: 'doc', main: 'word/document.xml' },
  pptx: { noun: 'a PowerPoint presentation', old: 'ppt', main: 'ppt/presentation.xml' },
  xlsx: { noun: 'an Excel workbook', old: 'xls', main: 'xl/workbook.xml' },
};

export type OfficeFormat = keyof typeof FORMATS;

/** The start of an OLE compound file, which holds either a pre-2007 document or an encrypted newer one. */
const OLE_SIGNATURE = '\xd0\xcf\x11\xe0';
const OLE_ENTRY_BYTES = 128;

/** A link from one part of a package to another part, or to an address outside it. */
export interface Relationship {
  /** The last word of the type's URI, such as `styles`, `worksheet` or `image`. */
  type: string;
  /** A path from the root of the package, or the address as it is written if `external`. */
  target: string;
  external: boolean;
}

/** One XML file of a package, with its relationships by id. */
export interface Part {
  path: string;
  root: XmlElement;
  relationships: Map<string, Relationship>;
}

/** A docx, pptx or xlsx file: a zip of parts that refer to each other. Paths ignore letter case. */
export class OfficePackage {
  readonly #entries: Map<string, ZipEntry>;
  #mainPath = '';

  private constructor(entries: ZipEntry[]) {
    this.#entries = new Map(entries.map((entry) => [keyOf(entry.path), entry]));
  }

  /** Every error's message is a sentence that names the cause, such as a password or an old format. */
  static async open(bytes: Bytes, format: OfficeFormat): Promise<OfficePackage> {
    const { noun, old, main } = FORMATS[format];
    const refusal = async (cause?: unknown): Promise<Error> =>
      new Error((await mismatchOf(bytes, noun)) ?? `It is damaged, or is not ${noun}.`, { cause });
    if (signatureOf(bytes).startsWith(OLE_SIGNATURE))
      throw new Error(
        isEncrypted(bytes)
          ? 'It is protected by a password.'
          : `It is in an old Office format, such as .${old}. Save it as .${format} first.`,
      );
    const zip = await openZip(bytes).catch(async (cause: unknown) => {
      throw cause instanceof LimitError ? cause : await refusal(cause);
    });
    const file = new OfficePackage(zip.entries);
    const path = targetOf(await file.relationships(''), 'officeDocument') ?? main;
    const isOther = Object.values(FORMATS).some((each) => each.main !== main && each.main === keyOf(path));
    if (isOther || !file.entry(path) || path.endsWith('.bin')) throw await refusal();
    file.#mainPath = path;
    return file;
  }

  /** The path of the document, presentation or workbook part. */
  get mainPath(): string {
    return this.#mainPath;
  }

  entry(path: string): ZipEntry | undefined {
    return this.#entries.get(keyOf(path));
  }

  /** A part's whole tree. It is undefined if there is no such part. */
  async xml(path: string | undefined): Promise<XmlElement | undefined> {
    const entry = path === undefined ? undefined : this.entry(path);
    return entry && parseXml(entry.path, entry.stream());
  }

  /** Reads a part that is too large for a tree: see `streamXml`. */
  stream(path: string, handlers: XmlHandlers): AsyncGenerator<void> {
    const entry = this.entry(path);
    if (!entry) throw missingPart(path);
    return streamXml(path, entry.stream(), handlers);
  }

  async part(path: string | undefined): Promise<Part | undefined> {
    const root = await this.xml(path);
    return root && path ? { path, root, relationships: await this.relationships(path) } : undefined;
  }

  async requirePart(path: string): Promise<Part> {
    const part = await this.part(path);
    if (!part) throw missingPart(path);
    return part;
  }

  /** A part's relationships, by id. The path of the package itself is empty. */
  async relationships(path: string): Promise<Map<string, Relationship>> {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const root = await this.xml(`${folder}_rels/${path.slice(folder.length)}.rels`);
    return new Map(
      children(root, 'Relationship').map(
        ({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => {
          const external = TargetMode === 'External';
          const type = Type.slice(Type.lastIndexOf('/') + 1);
          return [Id, { type, target: external ? Target : resolve(folder, Target), external }];
        },
      ),
    );
  }
}

/** The path of the first related part of a type. */
export function targetOf(relationships: Map<string, Relationship>, type: string): string | undefined {
  for (const relationship of relationships.values())
    if (relationship.type === type && !relationship.external) return relationship.target;
  return undefined;
}

function missingPart(path: string): Error {
  return new Error(`It is damaged: ${path} is missing.`);
}

/** Programs differ in letter case, in a leading slash, and in whether they write a space as `%20`. */
function keyOf(path: string): string {
  return path.replace(/^\//, '').replaceAll('%20', ' ').toLowerCase();
}

function resolve(folder: string, target: string): string {
  const segments: string[] = [];
  for (const segment of (target.startsWith('/') ? target : folder + target).split(/[/\\]/)) {
    if (segment === '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** Looks for the stream that holds an encrypted document. Each directory entry begins with its name in UTF-16. */
function isEncrypted(ole: Bytes): boolean {
  const name = [...'EncryptedPackage'].flatMap((letter) => [letter.charCodeAt(0), 0]);
  for (let at = 0; at < ole.length; at += OLE_ENTRY_BYTES)
    if (name.every((byte, index) => ole[at + index] === byte)) return true;
  return false;
}
