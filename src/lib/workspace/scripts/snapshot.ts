import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import type { WorkspaceFile } from '$lib/domain/files';
import type { HostOptions } from '$lib/git-hosts/host';
import { leaveOut, limitChanges, type FileChanges } from '$lib/sandbox/changes';
import {
  isStored,
  type Content,
  type Pack,
  type PackExtent,
  type PackForm,
  type Row,
} from '$lib/sandbox/contents';
import type { GitRequest, GitResult } from '$lib/sandbox/git';
import type { RunFiles } from '$lib/sandbox/run/execution';
import type { FileTree } from '$lib/sandbox/runtime';
import { workingTreeOf } from '../checkout/checkout';
import type { Workspace } from '../files/workspace';
import { makePack } from './pack';
import { DOWNLOAD_MS, prepareToSave, saveChanges, type Original, type SavedChanges } from './save';
import { scriptText } from './script-text';
import { hasContent, inBatches, isAtHand, listSources, readRows, readSource, type Source } from './sources';

/**
 * The workspace as a script found it, which is the base for merging what the script gives back. It lists each file
 * by its content's hash, and reads a content only when the script asks.
 */
export class Snapshot implements RunFiles {
  static async take(workspace: Workspace): Promise<Snapshot> {
    await workspace.checkpoint();
    const files = workspace.files.value;
    return new Snapshot(workspace, files, listSources(files, workingTreeOf(workspace)));
  }

  /** What the script is given. */
  readonly tree: FileTree = new Map();
  readonly #positions = new Map<string, number>();
  readonly #sent = new Set<Source>();

  private constructor(
    readonly workspace: Workspace,
    readonly files: WorkspaceFile[],
    readonly sources: Source[],
  ) {
    sources.forEach(({ file }, position) => {
      this.tree.set(file.path, file);
      this.#positions.set(file.path, position);
    });
  }

  async read(path: string, options?: HostOptions): Promise<Bytes> {
    return readSource(this.workspace, this.#sourceOf(path), options);
  }

  async text(path: string): Promise<string> {
    return scriptText(await this.read(path));
  }

  /** The more files a script has asked for, the more of the following ones come too, as `grep -r` needs. */
  async readRows(
    path: string,
    signal: AbortSignal,
    onDownload: (what: string) => void,
  ): Promise<Map<string, Row>> {
    const source = this.#sourceOf(path);
    const next = (this.#positions.get(path) ?? 0) + 1;
    const ahead = this.sources
      .slice(next, next + this.#sent.size)
      .filter((each) => !each.absent && !this.#sent.has(each));
    const [batch = []] = inBatches([source, ...ahead]);
    for (const each of batch) this.#sent.add(each);

    const onWait = (until?: number): void =>
      onDownload(
        until ? `${path} once the host's rate limit ends at ${new Date(until).toLocaleTimeString()}` : path,
      );
    if (!isAtHand(this.workspace, source)) onWait();
    const results = await readRows(this.workspace, batch, { signal, onWait });
    if (results[0]?.status === 'rejected') throw results[0].reason;
    return new Map(
      batch.flatMap(({ file }, at) =>
        results[at]?.status === 'fulfilled' ? [[file.path, results[at].value]] : [],
      ),
    );
  }

  async readPack(form: PackForm, extent: PackExtent): Promise<Pack> {
    const pack = await makePack(this.workspace, this.sources, extent);
    return form === 'blob' ? pack : { ...pack, data: new Uint8Array(await pack.data.arrayBuffer()) };
  }

  async git(request: GitRequest<Content>): Promise<GitResult> {
    const { changed, refused } = await this.resolve({ changed: request.changed, refused: [] });
    if (refused.length > 0)
      throw new Error(`this run has changes that cannot be saved. ${refused.join(' ')}`);
    const { answerGit } = await import('../checkout/git/git');
    return answerGit(this.workspace, this.files, { ...request, changed });
  }

  /** Reads the files that the script moved or copied unread, and drops those that it wrote back as they were. */
  async resolve(reported: FileChanges): Promise<FileChanges<Bytes>> {
    // The limits go by the page's own sizes, and not by those that the worker claims.
    const sized = [...reported.changed].map(
      ([path, content]) =>
        [path, isStored(content) ? (this.#find(content.path)?.file ?? content) : content] as const,
    );
    const limited = limitChanges({ ...reported, changed: new Map(sized) });
    const signal = AbortSignal.timeout(DOWNLOAD_MS);
    const changed = new Map<string, Bytes | null>();
    const unread = new Map<string, [string, unknown][]>();
    for (const [path, content] of limited.changed) {
      try {
        const bytes = isStored(content) ? await this.read(content.path, { signal }) : content;
        const before = this.#find(path);
        if (bytes && before && (await hasContent(before, bytes))) continue;
        changed.set(path, bytes);
      } catch (error) {
        const reason = `Not kept, as the original could not be read (${messageOf(error)})`;
        if (!unread.get(reason)?.push([path, content])) unread.set(reason, [[path, content]]);
      }
    }
    return leaveOut(
      { ...limited, changed },
      [...unread].map(([reason, files]) => [files, reason]),
    );
  }

  /** The changed files as they were before the run. */
  originalsOf({ changed }: FileChanges): Original[] {
    return this.files
      .filter(({ path }) => changed.has(path))
      .map(({ id, path, revision: { hash, binary } }) => ({ id, path, hash, binary }));
  }

  async save(changes: FileChanges<Bytes>, marked = false): Promise<SavedChanges> {
    return saveChanges(await prepareToSave(this.workspace, this.originalsOf(changes), changes), marked);
  }

  #find(path: string): Source | undefined {
    return this.sources[this.#positions.get(path) ?? -1];
  }

  #sourceOf(path: string): Source {
    const source = this.#find(path);
    if (!source) throw new Error(`${path} is not in the workspace.`);
    return source;
  }
}
