import { messageOf } from '$lib/domain/errors';
import type { Attachment } from '$lib/domain/events';
import type { ModelInfo } from '$lib/domain/models';
import type { LocalState } from '$lib/store/local';
import type { Form } from '$lib/workspace/attachments';
import type { Session } from '$lib/workspace/session';
import { readUpload, upload } from '$lib/workspace/upload';

interface Waiting {
  id: string;
  /** It came into the workspace for this message, so taking it off the message deletes it. */
  uploaded: boolean;
}

const load = () => import('$lib/workspace/attachments');

/** The files that wait to go with the next message. They are in the workspace already. */
export class Attachments {
  waiting: Waiting[] = $state.raw([]);
  /** What has been read of them so far. */
  forms: Form[] = $state.raw([]);
  /** The names of files that are still being stored. */
  arriving: string[] = $state.raw([]);
  refusals: string[] = $state.raw([]);
  readonly #key: string;
  #work: Promise<unknown> = Promise.resolve();

  constructor(
    readonly session: Session,
    private readonly local: LocalState,
  ) {
    this.#key = `attachments/${session.id}`;
    for (const { id, uploaded } of local.get<Waiting[]>(this.#key, [])) this.refer(id, uploaded);
  }

  get count(): number {
    return this.waiting.length + this.arriving.length;
  }

  add(files: File[]): void {
    this.refusals = [];
    this.arriving = [...this.arriving, ...files.map(({ name }) => name)];
    for (const file of files) {
      this.#queue(async () => {
        try {
          const bytes = await readUpload(file);
          this.session.conversation.begin();
          this.refer((await upload(this.session.workspace, file.name, bytes)).id, true);
        } finally {
          this.arriving = this.arriving.slice(1);
        }
      });
    }
  }

  /** Attaches a file that the workspace already has. */
  refer(id: string, uploaded = false): void {
    const file = this.session.workspace.get(id);
    if (!file || file.deleted || this.waiting.some((other) => other.id === id)) return;
    this.#keep([...this.waiting, { id, uploaded }]);
    this.#queue(async () => {
      const form = await (await load()).formOf(this.session.workspace, file);
      if (this.waiting.some((other) => other.id === id)) this.forms = [...this.forms, form];
    });
  }

  remove({ id, uploaded }: Waiting): void {
    const { workspace } = this.session;
    if (uploaded && workspace.get(id)?.revision.number === 1) workspace.delete(id);
    this.#keep(this.waiting.filter((other) => other.id !== id));
  }

  /** Waits until the files are read, and hands them over as they stand now. */
  async take(model: ModelInfo | undefined): Promise<Attachment[] | undefined> {
    for (let done; done !== this.#work;) await (done = this.#work);
    this.refusals = [];
    if (this.waiting.length === 0) return undefined;
    const { workspace } = this.session;
    const { formOf, toAttachments } = await load();
    await workspace.checkpoint();
    const forms: Form[] = [];
    for (const file of this.waiting.flatMap(({ id }) => workspace.get(id) ?? [])) {
      const read = this.forms.find((form) => form.file.revision.id === file.revision.id);
      if (!file.deleted) forms.push({ ...(read ?? (await formOf(workspace, file))), file });
    }
    const attachments = await toAttachments(this.session, forms, model);
    this.#keep([]);
    return attachments;
  }

  #keep(waiting: Waiting[]): void {
    this.waiting = waiting;
    this.forms = this.forms.filter(({ file }) => waiting.some(({ id }) => id === file.id));
    this.local.set(this.#key, waiting.length > 0 ? waiting : undefined);
  }

  #queue(job: () => Promise<void>): void {
    this.#work = this.#work
      .then(job)
      .catch((error: unknown) => (this.refusals = [...this.refusals, messageOf(error)]));
  }
}
