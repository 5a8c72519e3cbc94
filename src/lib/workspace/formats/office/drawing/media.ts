import type { OfficePackage, Relationship } from '../package';

/** What a reader can leave out, in the singular and the plural. */
const OMISSIONS = {
  object: ['embedded object', 'embedded objects'],
  document: ['embedded document', 'embedded documents'],
  video: ['video', 'videos'],
  audio: ['sound recording', 'sound recordings'],
  metafile: ['EMF or WMF drawing', 'EMF or WMF drawings'],
  format: ['picture in an unsupported format', 'pictures in unsupported formats'],
  linked: ['picture that is not stored in the file', 'pictures that are not stored in the file'],
  ink: ['ink drawing', 'ink drawings'],
  shapes: ['drawing made of shapes', 'drawings made of shapes'],
  chart: ['chart without stored data', 'charts without stored data'],
  number: ['number that only Word computes', 'numbers that only Word computes'],
} as const;

export type Omission = keyof typeof OMISSIONS;

const METAFILE = /\.[ew]m[fz]$/i;
const UNSUPPORTED_PICTURE = /\.(tiff?|pi?ct|eps|pdf|svg|wdp)$/i;

/** Collects what is not text while a file is read: its pictures, and a count of what cannot be given at all. */
export class Media {
  readonly #pictures = new Map<string, number>();
  readonly #omissions = new Map<Omission, number>();

  constructor(private readonly file: OfficePackage) {}

  get pictures(): string[] {
    return [...this.#pictures.keys()];
  }

  get omissions(): string[] {
    return [...this.#omissions].map(([kind, count]) => `${count} ${OMISSIONS[kind][count === 1 ? 0 : 1]}`);
  }

  /** The Markdown for a picture. One that the file shows several times keeps its number. */
  picture(relationship: Relationship | undefined, description: string): string {
    const path = relationship && !relationship.external && this.file.entry(relationship.target)?.path;
    if (!path) return this.omit('linked', description);
    if (METAFILE.test(path)) return this.omit('metafile', description);
    if (UNSUPPORTED_PICTURE.test(path)) return this.omit('format', description);
    const number = this.#pictures.get(path) ?? this.#pictures.size + 1;
    this.#pictures.set(path, number);
    return `![${oneLine(description).replace(/[[\]]/g, '\\$&')}](#picture=${number})`;
  }

  /** Counts something that is left out, and returns the Markdown that marks its place. */
  omit(kind: Omission, description = ''): string {
    this.#omissions.set(kind, (this.#omissions.get(kind) ?? 0) + 1);
    return `[Not shown: ${OMISSIONS[kind][0]}${description && ` (${oneLine(description)})`}]`;
  }
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
