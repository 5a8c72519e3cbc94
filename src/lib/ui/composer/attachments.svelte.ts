import { messageOf } from '$lib/base/errors';
import type { Attachment } from '$lib/domain/conversation/events';
import type { WorkspaceFile } from '$lib/domain/files';
import type { ModelInfo } from '$lib/domain/models';
import type { PreparedFile } from '$lib/workspace/attachments';
import { readUpload, upload } from '$lib/workspace/files/upload';
import { asAction } from '../kit/actions';
import type { Draft } from '../state/draft.svelte';
import type { ConversationView } from '../state/view.svelte';

/** The files that wait to go with the next message. They are in the workspace already, and the draft names them. */
export class Attachments {
  /** The names of files that are still being stored. */
  arriving: string[] = $state.raw([]);
  refusals: string[] = $state.raw([]);
  #prepared: PreparedFile[] = $state.raw([]);
  /** The files that were uploaded for this message. Removing one from the message deletes it from the workspace. */
  #uploaded: string[] = [];
  #work: Promise<unknown> = Promise.resolve();

  constructor(
    readonly view: ConversationView,
    private readonly draft: Draft,
  ) {}

  get files(): WorkspaceFile[] {
    return this.draft.files.flatMap((id) => this.view.files.find((file) => file.id === id) ?? []);
  }

  /** The attached files whose present revision has been read and prepared for the model. */
  get prepared(): PreparedFile[] {
    return this.files.flatMap((file) => this.#preparedOf(file) ?? []);
  }

  get model(): ModelInfo | undefined {
    const { model, app } = this.view;
    return model && app.connections.infoOf(model);
  }

  get isEmpty(): boolean {
    return this.draft.files.length + this.arriving.length + this.refusals.length === 0;
  }

  /** Resolves once each is stored or refused. */
  async add(files: File[]): Promise<void> {
    const { conversation, workspace } = this.view.session;
    this.refusals = [];
    this.arriving = [...this.arriving, ...files.map(({ name }) => name)];
    for (const file of files) {
      this.#queue(async () => {
        try {
          const bytes = await readUpload(file);
          conversation.begin();
          const { id } = await upload(workspace, file.name, bytes, 'attachment');
          this.#uploaded.push(id);
          this.draft.attach(id);
        } finally {
          this.arriving = this.arriving.slice(1);
        }
      });
    }
    await asAction(() => this.#work);
  }

  remove({ id, revision }: WorkspaceFile): void {
    if (this.#uploaded.includes(id) && revision.number === 1) this.view.session.workspace.delete(id);
    this.draft.files = this.draft.files.filter((other) => other !== id);
  }

  /** Reads the files that are new or have changed. */
  read(): void {
    this.#queue(async () => {
      const { prepareFile } = await import('$lib/workspace/attachments');
      for (const file of this.files) {
        if (this.#preparedOf(file)) continue;
        const ready = await prepareFile(this.view.session.workspace, file);
        this.#prepared = [...this.prepared, ready];
      }
    });
  }

  /** Prepares the files and passes them to `send`. Returns false without sending if that raised a new warning or error. */
  async sendWith(send: (attachments?: Attachment[]) => void): Promise<boolean> {
    const { toAttachments, warningsFor } = await import('$lib/workspace/attachments');
    const problems = (): number => this.refusals.length + warningsFor(this.prepared, this.model).length;
    const seen = problems();
    await this.view.session.workspace.checkpoint();
    this.read();
    await this.#work;
    if (problems() > seen || this.arriving.length > 0 || this.prepared.length < this.files.length)
      return false;
    const attachments = await toAttachments(this.view.session, this.prepared, this.model);
    send(attachments.length > 0 ? attachments : undefined);
    [this.refusals, this.#prepared, this.#uploaded, this.draft.files] = [[], [], [], []];
    return true;
  }

  #preparedOf({ path, revision }: WorkspaceFile): PreparedFile | undefined {
    return this.#prepared.find(({ file }) => file.revision.id === revision.id && file.path === path);
  }

  #queue(job: () => Promise<void>): void {
    this.#work = this.#work
      .then(job)
      .catch((error: unknown) => (this.refusals = [...this.refusals, messageOf(error)]));
  }
}
