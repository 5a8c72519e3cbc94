import { toBase64 } from '$lib/base/bytes';
import { encodeText, exactText } from '$lib/base/text';
import { mediaTypeOf } from '$lib/domain/file-kinds';
import { linkedPath } from '$lib/domain/links';
import { webAddress } from '../../frame/policy';
import type { LogEntry, SourceLocation } from '../messages';
import type { BuildHost, BundleOptions, FoundFile } from './host';
import { requireParsable, requireRoom } from './limits';

/** Stands in for a file that is missing, so that the browser asks nobody for it. */
export const EMPTY_URL = 'data:,';

const MAX_PROBLEMS = 30;

/** Reads the files of one page, and notes what the page needs and lacks. */
export class PageFiles {
  readonly paths = new Set<string>();
  readonly addresses = new Set<string>();
  needsTailwind = false;
  readonly #problems = new Map<string, LogEntry & { location: SourceLocation }>();
  readonly #found = new Map<string, Promise<FoundFile | undefined>>();
  #bytes = 0;

  constructor(
    /** The path of the page's own file. */
    readonly page: string,
    readonly pageText: string,
    readonly host: BuildHost,
    readonly options: BundleOptions,
  ) {}

  /** In the order of their files and lines, however the reads were timed. */
  get problems(): LogEntry[] {
    return [...this.#problems.values()]
      .sort(({ location: a }, { location: b }) => a.path.localeCompare(b.path) || a.line - b.line)
      .slice(0, MAX_PROBLEMS);
  }

  report(text: string, location: SourceLocation, more?: Pick<LogEntry, 'isBrokenLink'>): void {
    this.#problems.set(`${location.path}:${location.line} ${text}`, {
      level: 'error',
      text,
      location,
      ...more,
    });
  }

  /** The first of these paths that is a file. */
  async find(paths: string[]): Promise<FoundFile | undefined> {
    const key = paths.join('\n');
    if (!this.#found.has(key)) this.#found.set(key, this.host.readFirst(paths));
    const file = await this.#found.get(key);
    if (file) requireRoom(this.paths.add(file.path).size, this.#bytes + file.bytes.length);
    return file;
  }

  /**
   * The paths that a link may mean, or none for a web address. As in Vite, `/` also stands for the page's folder and
   * for its `public` folder.
   */
  pathsFor(href: string, from: string): string[] {
    const path = linkedPath(href, from);
    if (path === undefined) return [];
    const folder = this.page.replace(/[^/]*$/, '');
    return href.startsWith('/') ? [...new Set([path, folder + path, `${folder}public/${path}`])] : [path];
  }

  /** Turns a link into an address that works in the frame. `toUrl` embeds a file that needs more than its bytes. */
  async embed(
    href: string,
    from: SourceLocation,
    toUrl = (file: FoundFile): string | Promise<string> => this.urlOf(file),
  ): Promise<string> {
    const paths = this.pathsFor(href, from.path);
    if (paths.length === 0) return this.noteAddress(href);
    const file = await this.find(paths);
    if (file) return toUrl(file);
    this.report(missingFile(from.path, paths[0] ?? href), from, { isBrokenLink: true });
    return EMPTY_URL;
  }

  /** Notes a link if it is a web address, and returns it with a scheme. */
  noteAddress(href: string): string {
    const address = webAddress(href);
    if (address) this.addresses.add(address.href);
    return href.replace(/^\/\//, 'https://');
  }

  urlOf({ path, bytes }: FoundFile): string {
    this.#count(bytes.length);
    return `data:${mediaTypeOf(path)};base64,${toBase64(bytes)}`;
  }

  urlOfText(text: string, mediaType: string): string {
    this.#count(text.length);
    return `data:${mediaType};charset=utf-8;base64,${toBase64(encodeText(text))}`;
  }

  /** Decodes a file as the editor does. Only for other files is the encoding guessed. */
  async textOf({ bytes }: FoundFile): Promise<string> {
    this.#count(bytes.length);
    return exactText(bytes)?.replace(/^\uFEFF/, '') ?? this.host.decode(bytes);
  }

  /** The text of a script or a style sheet. */
  async sourceOf(file: FoundFile): Promise<string> {
    requireParsable(file.path, file.bytes.length);
    return withLineFeeds(await this.textOf(file));
  }

  #count(bytes: number): void {
    requireRoom(this.paths.size, (this.#bytes += bytes));
  }
}

/** Browsers end a line at a lone carriage return too, and the build counts only line feeds. */
export function withLineFeeds(source: string): string {
  return source.replace(/\r(?!\n)/g, '\n');
}

export function missingFile(from: string, path: string): string {
  return `${from} names ${path}, which is not in the workspace.`;
}
