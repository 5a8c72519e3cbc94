import { throttle } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { Signal, type Unsubscribe } from '$lib/base/signal';
import { checkFileCount } from '$lib/domain/files';
import { readRedactor } from '$lib/store/device/secrets';
import type { DeviceSlot } from '$lib/store/device-slot';
import { folderLinkKey, workspaceDoc } from '$lib/store/documents/document-ids';
import { isSavedToolOutput } from '../files/tool-output';
import { summariseFailures } from '../files/upload-all';
import { Workspace } from '../files/workspace';
import type { Volume } from '../revisions/volume';
import { ACCESS, deleteFromDisk, type Folder } from './disk';
import type { Editor } from './editors';
import { isExcluded, scanFolder, type FolderFile } from './scan';
import { keepLastEdit, pull, syncFiles, type FolderLink, type Conflict } from './sync-files';

export interface MirrorState {
  name: string;
  editor?: Editor;
  /** The browser wants the user's permission again. */
  permissionExpired?: boolean;
  failure?: string;
  conflicts: Conflict[];
}

/** A file that is only in the folder, and whether the user left it out before. */
export type UntrackedFile = FolderFile & { declined: boolean };

/** The user's choice of how to resolve a `Conflict`. */
export type Resolution =
  'keep-both' | 'use-disk' | 'delete-on-disk' | 'keep-on-disk' | 'delete-here' | 'write-again';

/** After a change in the workspace, there is no need to look through the whole folder. */
type Scope = 'all' | 'workspace';

const AFTER_CHANGE_MS = 50;
const POLL_MS = 3000;
/** A folder that takes long to look through is polled less often, so that the disk rests this many times as long. */
const REST_FACTOR = 3;
const LONGEST_REST_MS = 15_000;

/** Keeps one volume and a folder on disk in sync. Tabs take turns under a lock, and share the stored `FolderLink`. */
export class Mirror {
  /** Undefined while no folder is linked. */
  readonly state = new Signal<MirrorState | undefined>(undefined);
  readonly #volume: Volume;
  readonly #workspace: Workspace;
  readonly #unwatch: Unsubscribe;
  readonly #soon = throttle(AFTER_CHANGE_MS, () => void this.sync());
  readonly #afterChange = throttle(AFTER_CHANGE_MS, () => void this.#sync('workspace'));
  readonly #poll = throttle(POLL_MS, () =>
    document.hidden || performance.now() < this.#restUntil ? this.#poll.schedule() : void this.sync(),
  );
  #restUntil = 0;
  readonly #closing = new AbortController();

  constructor(volume: Volume) {
    this.#volume = volume;
    this.#workspace = new Workspace(volume);
    this.#unwatch = this.#workspace.files.subscribe(() => this.#afterChange.schedule());
    addEventListener('focus', () => this.#soon.schedule(), { signal: this.#closing.signal });
  }

  /** Links a folder. None of its files come in until `addFiles` names them. */
  async link(folder: Folder): Promise<void> {
    const link: FolderLink = { folder, agreed: new Map(), declined: new Set() };
    await this.#locked(() => this.#slot.set(link));
  }

  /** Stops mirroring. The workspace and the folder both keep their files. */
  async unlink(): Promise<void> {
    await this.#locked(() => this.#slot.delete());
    await this.sync();
  }

  /** Asks the browser for permission again. Call it in answer to a click, since the browser asks the user. */
  async reconnect(): Promise<void> {
    await (await this.#slot.get())?.folder.requestPermission(ACCESS);
    await this.sync();
  }

  async untrackedFiles(): Promise<UntrackedFile[]> {
    const link = await this.#slot.get();
    if (!link) return [];
    const known = new Set([...link.agreed.keys(), ...this.#workspace.files.value.map(({ path }) => path)]);
    const { files } = await scanFolder(link.folder, await readRedactor(this.#volume.store), known);
    return files.map((file) => ({ ...file, declined: link.declined.has(file.path) }));
  }

  /**
   * Brings in these files from the folder, and remembers those that the user declined. If some fail, it adds the rest
   * and then rejects.
   */
  async addFiles(paths: string[], declined: string[]): Promise<void> {
    const failures: string[] = [];
    const present = this.#workspace.files.value.map(({ path }) => path);
    const count = new Set([...present, ...paths]).size;
    if (count > present.length) checkFileCount(count);
    await this.#update(async (link) => {
      for (const path of declined) link.declined.add(path);
      for (const path of paths) {
        try {
          if (!this.#workspace.find(path)) await pull(this.#workspace, link, path);
        } catch (error) {
          failures.push(`${path}: ${messageOf(error)}`);
        }
      }
    });
    if (failures.length > 0) throw new Error(`Some files were left out. ${summariseFailures(failures)}`);
  }

  resolve(path: string, resolution: Resolution): Promise<void> {
    const workspace = this.#workspace;
    return this.#update(async (link) => {
      const file = workspace.find(path);
      if (resolution === 'keep-both' && file) workspace.rename(file.id, workspace.freePath(path));
      if (resolution === 'keep-both' || resolution === 'use-disk') return pull(workspace, link, path);
      if (resolution === 'delete-on-disk') {
        await keepLastEdit(workspace, link, path);
        await deleteFromDisk(link.folder, path);
      }
      if (resolution === 'keep-on-disk') link.declined.add(path);
      if (resolution === 'delete-here' && file) workspace.delete(file.id);
      link.agreed.delete(path);
    });
  }

  setEditor(editor: Editor): Promise<void> {
    return this.#update((link) => void (link.editor = editor));
  }

  /** Whether the disk has this file as the workspace does. */
  holds(path: string): boolean {
    const state = this.state.value;
    if (!state || state.permissionExpired || state.failure || isExcluded(path)) return false;
    if (isSavedToolOutput(this.#workspace.find(path))) return false;
    return !state.conflicts.some((conflict) => conflict.path === path);
  }

  /** Syncs now. It never rejects, since a failure shows in `state`. */
  async sync(): Promise<void> {
    const start = performance.now();
    await this.#sync();
    const end = performance.now();
    this.#restUntil = end + Math.min((end - start) * REST_FACTOR, LONGEST_REST_MS);
  }

  async #sync(scope: Scope = 'all'): Promise<void> {
    await this.#update(undefined, scope).catch((error: unknown) => {
      const state = this.state.value;
      if (state) this.state.set({ ...state, failure: messageOf(error) });
    });
    if (this.state.value && !this.#closing.signal.aborted) this.#poll.schedule();
  }

  /** Writes out the last changes. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#unwatch();
    this.#soon.cancel();
    this.#afterChange.cancel();
    this.#poll.cancel();
    await this.sync();
    this.#workspace.close();
  }

  #update(change?: (link: FolderLink) => Promise<void> | void, scope: Scope = 'all'): Promise<void> {
    const { store, id } = this.#volume;
    return this.#locked(async () => {
      const link = await this.#slot.get();
      if (!link) return this.state.set(undefined);
      const show = (more?: Partial<MirrorState>): void =>
        this.state.set({ name: link.folder.name, editor: link.editor, conflicts: [], ...more });
      if ((await link.folder.queryPermission(ACCESS)) !== 'granted') return show({ permissionExpired: true });
      const readable = await link.folder
        .keys()
        .next()
        .then(
          () => true,
          () => false,
        );
      if (!readable) return show({ failure: 'The folder has been moved or deleted.' });

      await store.refresh([workspaceDoc(id)]);
      const before = JSON.stringify([...link.agreed]);
      const state = this.state.value;
      const isCurrent = state && !state.permissionExpired && !state.failure;
      const unresolved = scope === 'workspace' && isCurrent ? state.conflicts : undefined;
      const conflicts = await this.#volume.inBulk(async () => {
        await change?.(link);
        return syncFiles(this.#workspace, link, unresolved);
      });
      if (change || JSON.stringify([...link.agreed]) !== before) {
        // An edit must not count as taken in until it is stored, or the old content would be written over it.
        await store.saved();
        await this.#slot.set(link);
      }
      show({ conflicts });
    });
  }

  get #slot(): DeviceSlot<FolderLink> {
    return this.#volume.store.slot(folderLinkKey(this.#volume.id));
  }

  async #locked(job: () => Promise<unknown>): Promise<void> {
    await navigator.locks.request(this.#volume.store.lockName(this.#slot.key), job);
  }
}
