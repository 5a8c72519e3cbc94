/**
 * What Easel knows about each kind of file. To support another, add an entry to `KINDS`, and then its reader
 * (`workspace/formats`) or viewer (`ui/preview/viewers.ts`, or a feature's `viewers`) under the same id.
 */

/** Prose is wrapped and merges by words. Data can be converted and validated, so it needs a codec. */
export type TextCategory = 'code' | 'prose' | 'data';

interface Entry {
  /** A file stores this id when a language is chosen for it, so it must not change. */
  id: string;
  name: string;
  category: TextCategory | 'picture' | 'document' | 'other';
  /** In lower case and without the dot. New files get the first. */
  extensions: readonly [string, ...string[]];
  /**
   * The media type that a page or the share sheet is given, by extension. Any other file is given as plain bytes.
   * Only a `picture` may carry it on a `blob:` address. Opened in a tab, an SVG or a PDF would run with the app's origin.
   */
  mediaTypes?: Readonly<Partial<Record<string, string>>>;
  /** Known from its name not to be text, so a search for text files can skip it unread. */
  binary?: true;
  /** A reader extracts its text for models and for search. */
  extracted?: true;
  /** It holds rows and columns. */
  table?: true;
  /** It can hold a JSON Schema. */
  schema?: true;
  /** Code that describes a page or a drawing, so a program cannot be ported to it. */
  markup?: true;
  /** It previews as a web page: as it is, or by running the React component that it exports. */
  page?: 'markup' | 'component';
  /** Other names that models give the language. */
  aliases?: readonly string[];
  /** Text that is not one of the editor's languages, and is shown as plain text. */
  plain?: true;
}

/** The editor lists its languages in this order. */
// prettier-ignore
const KINDS = [
  { id: 'python', name: 'Python', category: 'code', extensions: ['py', 'python3'] },
  { id: 'bash', name: 'Bash', category: 'code', extensions: ['sh', 'shell', 'zsh'] },
  { id: 'markdown', name: 'Markdown', category: 'prose', extensions: ['md', 'mdx'] },
  { id: 'text', name: 'Plain text', category: 'prose', extensions: ['txt', 'log', 'plaintext'] },
  { id: 'html', name: 'HTML', category: 'code', extensions: ['html', 'htm'], markup: true, page: 'markup' },
  { id: 'css', name: 'CSS', category: 'code', extensions: ['css'], markup: true, mediaTypes: { css: 'text/css' } },
  { id: 'javascript', name: 'JavaScript', category: 'code', extensions: ['js', 'mjs', 'cjs'],
    mediaTypes: { js: 'text/javascript', mjs: 'text/javascript', cjs: 'text/javascript' } },
  { id: 'typescript', name: 'TypeScript', category: 'code', extensions: ['ts', 'mts', 'cts'] },
  { id: 'jsx', name: 'JSX', category: 'code', extensions: ['jsx'], page: 'component', aliases: ['react', 'javascriptreact'] },
  { id: 'tsx', name: 'TSX', category: 'code', extensions: ['tsx'], page: 'component', aliases: ['typescriptreact'] },
  { id: 'json', name: 'JSON', category: 'data', extensions: ['json'], schema: true,
    mediaTypes: { json: 'application/json' } },
  { id: 'yaml', name: 'YAML', category: 'data', extensions: ['yaml', 'yml'], schema: true },
  { id: 'toml', name: 'TOML', category: 'data', extensions: ['toml'] },
  { id: 'csv', name: 'CSV', category: 'data', extensions: ['csv', 'tsv'], table: true },
  { id: 'xml', name: 'XML', category: 'code', extensions: ['xml'], markup: true },
  { id: 'svg', name: 'SVG', category: 'code', extensions: ['svg'], markup: true, mediaTypes: { svg: 'image/svg+xml' } },
  { id: 'mermaid', name: 'Mermaid', category: 'code', extensions: ['mmd'], markup: true },
  { id: 'sql', name: 'SQL', category: 'code', extensions: ['sql'] },
  { id: 'latex', name: 'LaTeX', category: 'prose', extensions: ['tex'] },
  { id: 'c', name: 'C', category: 'code', extensions: ['c', 'h'] },
  { id: 'cpp', name: 'C++', category: 'code', extensions: ['cpp', 'cc', 'hpp'] },
  { id: 'csharp', name: 'C#', category: 'code', extensions: ['cs'] },
  { id: 'go', name: 'Go', category: 'code', extensions: ['go', 'golang'] },
  { id: 'java', name: 'Java', category: 'code', extensions: ['java'] },
  { id: 'kotlin', name: 'Kotlin', category: 'code', extensions: ['kt'] },
  { id: 'lua', name: 'Lua', category: 'code', extensions: ['lua'] },
  { id: 'php', name: 'PHP', category: 'code', extensions: ['php'] },
  { id: 'powershell', name: 'PowerShell', category: 'code', extensions: ['ps1'] },
  { id: 'r', name: 'R', category: 'code', extensions: ['r'] },
  { id: 'ruby', name: 'Ruby', category: 'code', extensions: ['rb'] },
  { id: 'rust', name: 'Rust', category: 'code', extensions: ['rs'] },
  { id: 'swift', name: 'Swift', category: 'code', extensions: ['swift'] },
  { id: 'rst', name: 'reStructuredText', category: 'prose', extensions: ['rst'], plain: true },
  { id: 'asciidoc', name: 'AsciiDoc', category: 'prose', extensions: ['adoc'], plain: true },
  { id: 'org', name: 'Org', category: 'prose', extensions: ['org'], plain: true },

  { id: 'png', name: 'PNG', category: 'picture', extensions: ['png'], binary: true, mediaTypes: { png: 'image/png' } },
  { id: 'jpeg', name: 'JPEG', category: 'picture', extensions: ['jpg', 'jpeg', 'jfif'], binary: true,
    mediaTypes: { jpg: 'image/jpeg', jpeg: 'image/jpeg', jfif: 'image/jpeg' } },
  { id: 'gif', name: 'GIF', category: 'picture', extensions: ['gif'], binary: true, mediaTypes: { gif: 'image/gif' } },
  { id: 'webp', name: 'WebP', category: 'picture', extensions: ['webp'], binary: true, mediaTypes: { webp: 'image/webp' } },
  { id: 'avif', name: 'AVIF', category: 'picture', extensions: ['avif'], binary: true, mediaTypes: { avif: 'image/avif' } },
  { id: 'bmp', name: 'BMP', category: 'picture', extensions: ['bmp'], binary: true, mediaTypes: { bmp: 'image/bmp' } },
  { id: 'heic', name: 'HEIC', category: 'picture', extensions: ['heic', 'heif'], binary: true,
    mediaTypes: { heic: 'image/heic', heif: 'image/heif' } },
  { id: 'icon', name: 'Icon', category: 'picture', extensions: ['ico'], binary: true, mediaTypes: { ico: 'image/x-icon' } },

  { id: 'pdf', name: 'PDF', category: 'document', extensions: ['pdf'], binary: true, extracted: true,
    mediaTypes: { pdf: 'application/pdf' } },
  { id: 'docx', name: 'Word', category: 'document', extensions: ['docx'], binary: true, extracted: true,
    mediaTypes: { docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document' } },
  { id: 'xlsx', name: 'Excel', category: 'document', extensions: ['xlsx', 'xlsm'], binary: true, extracted: true,
    mediaTypes: { xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
      xlsm: 'application/vnd.ms-excel.sheet.macroEnabled.12' } },
  { id: 'pptx', name: 'PowerPoint', category: 'document', extensions: ['pptx'], binary: true, extracted: true,
    mediaTypes: { pptx: 'application/vnd.openxmlformats-officedocument.presentationml.presentation' } },
  { id: 'old-office', name: 'Office 97–2003', category: 'document', extensions: ['doc', 'xls', 'ppt'], binary: true,
    mediaTypes: { doc: 'application/msword', xls: 'application/vnd.ms-excel', ppt: 'application/vnd.ms-powerpoint' } },
  { id: 'odt', name: 'OpenDocument text', category: 'document', extensions: ['odt'], binary: true,
    mediaTypes: { odt: 'application/vnd.oasis.opendocument.text' } },
  { id: 'epub', name: 'EPUB', category: 'document', extensions: ['epub'], binary: true,
    mediaTypes: { epub: 'application/epub+zip' } },

  { id: 'tiff', name: 'TIFF', category: 'other', extensions: ['tif', 'tiff'], binary: true,
    mediaTypes: { tif: 'image/tiff', tiff: 'image/tiff' } },
  { id: 'audio', name: 'Audio', category: 'other', extensions: ['mp3', 'wav', 'ogg'], binary: true,
    mediaTypes: { mp3: 'audio/mpeg', wav: 'audio/wav', ogg: 'audio/ogg' } },
  { id: 'video', name: 'Video', category: 'other', extensions: ['mp4', 'webm', 'mov'], binary: true,
    mediaTypes: { mp4: 'video/mp4', webm: 'video/webm', mov: 'video/quicktime' } },
  { id: 'font', name: 'Font', category: 'other', extensions: ['woff2', 'woff', 'ttf', 'otf', 'eot'], binary: true,
    mediaTypes: { woff2: 'font/woff2', woff: 'font/woff', ttf: 'font/ttf', otf: 'font/otf',
      eot: 'application/vnd.ms-fontobject' } },
  { id: 'zip', name: 'Zip', category: 'other', extensions: ['zip'], binary: true, mediaTypes: { zip: 'application/zip' } },
  { id: 'archive', name: 'Archive', category: 'other', extensions: ['gz', 'tgz', 'xz', '7z', 'jar', 'whl'], binary: true },
  { id: 'program', name: 'Program', category: 'other', extensions: ['wasm', 'exe', 'dll', 'so', 'bin'], binary: true,
    mediaTypes: { wasm: 'application/wasm' } },
] as const satisfies readonly Entry[];

/** The ids of the kinds that have the given traits, or of all kinds. Tables of readers and viewers are keyed by it. */
export type FileKindId<Traits = unknown> = Extract<(typeof KINDS)[number], Traits>['id'];

export interface FileKind extends Entry {
  id: FileKindId;
}

/** A kind of text that the editor knows, and that can be chosen for a file or named by a code fence. */
export interface Language extends FileKind {
  category: TextCategory;
}

const FILE_KINDS: readonly FileKind[] = KINDS;

export const LANGUAGES: readonly Language[] = FILE_KINDS.filter(
  (kind): kind is Language => ['code', 'prose', 'data'].includes(kind.category) && !kind.plain,
);

const PLAIN_TEXT = findLanguage('text') as Language;

const JAVASCRIPTS: readonly FileKindId[] = ['javascript', 'typescript', 'jsx', 'tsx'];

const BY_EXTENSION = new Map(FILE_KINDS.flatMap((kind) => kind.extensions.map((each) => [each, kind])));

/** Finds a language by id, name or extension, in any letter case: whatever a person or a code fence calls it. */
export function findLanguage(label: string): Language | undefined {
  const wanted = label.trim().toLowerCase();
  return LANGUAGES.find(({ id, name, extensions, aliases = [] }) =>
    [id, name.toLowerCase(), ...extensions, ...aliases].includes(wanted),
  );
}

/** Whether two labels name one language. Models take JSX for JavaScript, and TSX for TypeScript. */
export function isSameLanguage(a: string, b: string): boolean {
  const baseOf = (label: string): string => {
    const id = findLanguage(label)?.id ?? label.toLowerCase();
    return id === 'jsx' ? 'javascript' : id === 'tsx' ? 'typescript' : id;
  };
  return baseOf(a) === baseOf(b);
}

/** The language that was chosen for a file, or else the kind that its extension names. */
export function fileKindOf(file: { path: string; language?: string }): FileKind | undefined {
  const extension = /\.([^./]+)$/.exec(file.path)?.[1]?.toLowerCase() ?? '';
  const [chosen, named] = [findLanguage(file.language ?? ''), findLanguage(extension)];
  // Models call a component JavaScript or TypeScript, and its extension says more exactly which it is.
  if (named?.page === 'component' && chosen && JAVASCRIPTS.includes(chosen.id)) return named;
  return chosen ?? named ?? BY_EXTENSION.get(extension);
}

/** The language in which the editor shows a file. That is plain text unless its kind is a language. */
export function languageOf(file: { path: string; language?: string }): Language {
  const kind = fileKindOf(file);
  return LANGUAGES.find((language) => language === kind) ?? PLAIN_TEXT;
}

/** Whether the file is given to models as a picture. An SVG is given as code. */
export function isPicture(path: string): boolean {
  return fileKindOf({ path })?.category === 'picture';
}

/** The id of the reader that extracts this document's text, if it has one. */
export function readerIdOf(path: string): FileKindId<{ extracted: true }> | undefined {
  const kind = fileKindOf({ path });
  return kind?.extracted && (kind.id as FileKindId<{ extracted: true }>);
}

export function mediaTypeOf(path: string): string {
  const extension = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  return BY_EXTENSION.get(extension)?.mediaTypes?.[extension] ?? 'application/octet-stream';
}
