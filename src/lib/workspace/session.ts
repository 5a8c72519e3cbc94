import { nextTask, Queue } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { Pool, type Handle } from '$lib/base/pool';
import type { Readable, Unsubscribe } from '$lib/base/signal';
import type { RevisionAuthor, WorkspaceFile } from '$lib/domain/files';
import { Conversation } from '$lib/store/documents/conversation';
import { conversationDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { FROM_LOG } from '$lib/store/open-document';
import type { Store } from '$lib/store/store';
import { Workspace } from './files/workspace';
import { keepMirrored } from './folder/mirrors';
import { Volume } from './revisions/volume';

const MANY_REVISIONS = 1000;

/** An open conversation with its files. */
export class Session {
  constructor(
    readonly id: string,
    readonly conversation: Conversation,
    readonly workspace: Workspace,
    /** True once any tab has deleted the conversation. */
    readonly deleted: Readable<boolean>,
  ) {}

  /** The file open in the canvas. */
  get canvas(): WorkspaceFile | undefined {
    const file = this.workspace.get(this.conversation.meta.value.canvas ?? '');
    return file?.deleted ? undefined : file;
  }

  /** The file that has been made in place of the canvas's deleted one, as when a reply is undone and written again. */
  get canvasReplacement(): WorkspaceFile | undefined {
    const file = this.workspace.get(this.conversation.meta.value.canvas ?? '');
    return file?.deleted ? this.workspace.files.value.find(({ path }) => path === file.path) : undefined;
  }

  /** Stores content that an event will refer to. It belongs to the conversation, so it stays when files are deleted. */
  putBlob(content: string | Bytes): Promise<string> {
    return this.workspace.volume.store.blobs.put(conversationDoc(this.id), content);
  }

  /** Makes a file the active canvas. The one before it stays in the workspace. */
  activate(fileId: string): void {
    this.conversation.begin();
    const { meta } = this.conversation;
    meta.update({ canvas: fileId, canvases: [...new Set(meta.value.canvases).add(fileId)] });
  }

  /** Opens text in a new canvas, under this path or a free one like it. */
  async newCanvas(
    path: string,
    content: string | Bytes = '',
    author: RevisionAuthor = 'user',
  ): Promise<void> {
    const { change } = await this.workspace.write(this.workspace.freePath(path), content, { author });
    this.activate(change.id);
  }
}

/** Opens sessions and volumes, one of each per id in a tab. */
export class Sessions {
  readonly #store: Store;
  readonly #sessions = new Pool((id) => this.#loadSession(id));
  readonly #volumes = new Pool((id) => this.#loadVolume(id));

  constructor(store: Store) {
    this.#store = store;
  }

  /** An unknown id gives a new, empty conversation, which is not stored until it changes. */
  open(id: string): Promise<Handle<Session>> {
    return this.#sessions.open(id);
  }

  /** A project's files are the volume with the project's id. */
  openVolume(id: string): Promise<Handle<Volume>> {
    return this.#volumes.open(id);
  }

  async #loadVolume(id: string): Promise<Handle<Volume>> {
    const document = await this.#store.open(workspaceDoc(id));
    const volume = new Volume(id, new FileTable(document.value.doc), this.#store, document.value.deleted);
    // Reading thousands of files, indexing them and drawing the page would together freeze it.
    if (volume.table.revisions.size > MANY_REVISIONS) {
      await nextTask();
      void volume.table.index.value.sorted;
      await nextTask();
    }
    const { blobs } = this.#store;
    const findPatched = (hash: string): Promise<string> | undefined => {
      const revision = volume.table.patchedRevision(hash);
      return (
        revision &&
        import('$lib/store/revision-text').then(({ revisionText }) =>
          revisionText(blobs, volume.table, revision),
        )
      );
    };
    blobs.patched.add(findPatched);
    const close = (): void => {
      blobs.patched.delete(findPatched);
      document.release();
    };
    // A failure here is met again, and reported, by whatever next reads the file.
    const reconcile = (): void => void volume.reconcile().catch(() => undefined);
    const onUpdate = (_: Uint8Array, origin: unknown): void => void (origin === FROM_LOG && reconcile());
    document.value.doc.on('update', onUpdate);
    reconcile();
    // A tab may have closed before its typing became a revision.
    volume.checkpoint(volume.table.typed.value.map(({ id }) => id)).catch(() => undefined);
    const stopMirroring = keepMirrored(volume);
    // A write under way must reach the document before it closes.
    const release = (): void => {
      document.value.doc.off('update', onUpdate);
      void stopMirroring().then(() => volume.queue.run(() => Promise.resolve(close())));
    };
    return { value: volume, release };
  }

  /** A conversation may use another's workspace. If another device has deleted that, the conversation starts one of its own. */
  async #openOwnVolume(id: string, { meta }: Conversation): Promise<Handle<Volume>> {
    const volume = await this.openVolume(meta.value.workspace ?? id);
    if (!volume.value.deleted.value || volume.value.id === id) return volume;
    volume.release();
    meta.update({ workspace: undefined });
    return this.openVolume(id);
  }

  async #loadSession(id: string): Promise<Handle<Session>> {
    const document = await this.#store.open(conversationDoc(id));
    const conversation = Conversation.of(document.value.doc);
    const own = await this.#openOwnVolume(id, conversation).catch((error: unknown) => {
      document.release();
      throw error;
    });
    const workspace = new Workspace(own.value);

    const mounting = new Queue();
    let project: Handle<Volume> | undefined;
    let stopWatchingProject: Unsubscribe | undefined;
    const mount = (projectId?: string): Promise<void> =>
      mounting.run(async () => {
        if (project?.value.id === projectId) return;
        const previous = project;
        project = projectId === undefined ? undefined : await this.openVolume(projectId);
        stopWatchingProject?.();
        workspace.mountProject(project?.value);
        // Once another device has deleted the project, what is written under `project/` is the conversation's own.
        stopWatchingProject = project?.value.deleted.subscribe(
          (deleted) => deleted && workspace.mountProject(undefined),
        );
        previous?.release();
      });
    await mount(conversation.meta.value.project);
    const unwatch = conversation.meta.subscribe((meta) => void mount(meta.project));

    const release = (): void => {
      unwatch();
      void mount(undefined);
      workspace.close();
      own.release();
      document.release();
    };
    return { value: new Session(id, conversation, workspace, document.value.deleted), release };
  }
}
