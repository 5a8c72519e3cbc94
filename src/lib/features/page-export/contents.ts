/** Gathers all that an exported page needs: its own files, those that it reaches as it runs, and the pages that it links to. */
import type { Bytes } from '$lib/base/bytes';
import { decodeText } from '$lib/base/encoding';
import { exactText } from '$lib/base/text';
import type { WorkspaceFile } from '$lib/domain/files';
import type { Redactor } from '$lib/domain/secrets/redaction';
import { buildPage, type BuildOptions, type Page } from '$lib/sandbox/preview/build/build-page';
import { PAGE_LIMITS } from '$lib/sandbox/preview/build/limits';
import { obtainQuietly, undownloadedFiles } from '$lib/workspace/checkout/download/lookup';
import { fileAt } from '$lib/workspace/files/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import { isPage } from '$lib/workspace/preview/access';
import { namesIn } from './named-files';
import { seenFiles } from './seen-files';

/** A page does not build or run without these. */
const CODE = /\.([cm]?[jt]sx?|css)$/i;
/** A browser cannot use these as they are, so only the build has a use for them. */
const COMPILED = /\.([cm]?ts|[jt]sx)$/i;
const NAMES_OTHERS = /\.([cm]?[jt]sx?|css|json|gltf|html?)$/i;
const HAS_SCRIPTS = /<script|\son[a-z]+\s*=/i;

export interface FoundFile {
  file: WorkspaceFile;
  /** It cannot be left out. */
  required: boolean;
  /** A stored key in it was blanked out. */
  redacted: boolean;
}

export class Contents {
  /** By path, every file that a page reaches, even if it is left out. No file is read without being listed here. */
  readonly found = new Map<string, FoundFile>();
  /** The exported page comes first. */
  readonly pages: Page[] = [];
  /** What the running page may ask for, by path. */
  readonly served = new Map<string, Bytes>();
  readonly #paths: Set<string>;
  readonly #built = new Set<string>();
  readonly #searched = new Set<string>();
  #size = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly redactor: Redactor,
    /** By path, whether the user has added a file or left it out. */
    private readonly choices: ReadonlyMap<string, boolean>,
    private readonly options: BuildOptions,
  ) {
    this.#paths = new Set(
      [...workspace.files.value, ...undownloadedFiles(workspace)].map(({ path }) => path),
    );
  }

  /** If so, the files past the limit are listed and have not been read. */
  get isTooLarge(): boolean {
    return this.#size > PAGE_LIMITS.totalBytes;
  }

  isIncluded({ file, required }: FoundFile): boolean {
    return required || this.choices.get(file.path) !== false;
  }

  /** `text` stands in for the file's content, as when an earlier revision is on show. */
  async gather(file: WorkspaceFile, text?: string): Promise<void> {
    const entry = this.#list(file, true);
    const source = text ?? (await decodeText(await this.workspace.read(file.id)));
    const redacted = this.redactor.fileText(source);
    entry.redacted = redacted !== source;
    await this.#build(file, redacted);
    for (const [path, isAdded] of this.choices) if (isAdded) await this.#reach(path, file.path);
  }

  #list(file: WorkspaceFile, required: boolean): FoundFile {
    const entry = this.found.get(file.path) ?? { file, required, redacted: false };
    entry.required ||= required;
    this.found.set(file.path, entry);
    return entry;
  }

  async #read(entry: FoundFile): Promise<Bytes> {
    this.options.signal?.throwIfAborted();
    const bytes = await this.workspace.read(entry.file.id);
    const redacted = this.redactor.bytes(bytes);
    entry.redacted ||= redacted !== bytes;
    return redacted;
  }

  async #build(file: WorkspaceFile, text: string): Promise<void> {
    this.#built.add(file.path);
    const sources = new Map([[file.path, text]]);
    const read = async (path: string): Promise<Bytes | undefined> => {
      const used = await obtainQuietly(this.workspace, path);
      if (!used) return undefined;
      const entry = this.#list(used, CODE.test(path) || /\.json$/i.test(path));
      // A file that is left out is empty, so that an import of it still builds.
      if (!this.isIncluded(entry)) return new Uint8Array();
      const bytes = await this.#read(entry);
      if (NAMES_OTHERS.test(path)) sources.set(used.path, exactText(bytes) ?? '');
      return bytes;
    };
    const options = { ...this.options, guardLoops: false, markSources: false };
    const page = await buildPage(this.redactor.text(file.path), text, read, options);
    this.pages.push(page);

    const hasScripts = HAS_SCRIPTS.test(page.markup);
    for (const [path, source] of sources) await this.#search(path, source, file.path, hasScripts);
    for (const path of seenFiles(this.workspace, file.id))
      if (!page.files.includes(path)) await this.#reach(path, file.path);
  }

  async #search(path: string, text: string, page: string, hasScripts = true): Promise<void> {
    const key = JSON.stringify([path, page]);
    if (this.#searched.has(key)) return;
    this.#searched.add(key);
    const { linked, quoted, fitting } = namesIn(text, [page, path], this.#paths);
    for (const target of linked) await this.#reach(target, page, true);
    if (!hasScripts) return;
    for (const target of [...quoted, ...fitting]) if (!COMPILED.test(target)) await this.#reach(target, page);
  }

  /** Adds a file that `page` may ask for. A page that is no link's target may be opened or fetched, so it is added for both. */
  async #reach(path: string, page: string, isLinked = false): Promise<void> {
    const file = this.isTooLarge ? fileAt(this.workspace, path) : await obtainQuietly(this.workspace, path);
    if (!file) return;
    const entry = this.#list(file, false);
    const builds = isPage(file) && !this.#built.has(file.path);
    const serves = !(isLinked && isPage(file)) && !this.served.has(file.path);
    if (!this.isIncluded(entry) || !(builds || serves)) return;
    this.#size += file.revision.size;
    if (this.isTooLarge) return;

    const bytes = await this.#read(entry);
    if (serves) this.served.set(file.path, bytes);
    if (builds) await this.#build(file, await decodeText(bytes));
    if (serves && NAMES_OTHERS.test(file.path)) await this.#search(file.path, exactText(bytes) ?? '', page);
  }
}
