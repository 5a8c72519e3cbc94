import type { Reference } from '$lib/domain/conversation/events';
import { readerIdOf } from '$lib/domain/file-kinds';
import { MAX_SELECTION_LENGTH, type FileSelection } from '$lib/domain/file-places';
import type { WorkspaceFile } from '$lib/domain/files';
import { readableFile } from '$lib/workspace/files/readable';
import { passageOf } from '$lib/workspace/formats/passages';
import { referenceTo } from '$lib/workspace/references';
import type { SelectionSink } from '../preview/selection/sink';
import type { ConversationView } from '../state/view.svelte';

/** A selection is looked up in its document once it has stopped changing for this long. */
const SETTLE_MS = 150;

/** Makes what is selected in one open file the reference that waits in the composer. It clears no other's reference. */
export class ReferenceSink implements SelectionSink {
  readonly isWaiting: boolean;
  #made = $state.raw<Reference['selection']>();
  #isEditing = false;
  #settling: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly view: ConversationView,
    private readonly file: () => WorkspaceFile,
  ) {
    this.isWaiting = $derived(!!this.#made && view.reference?.selection === this.#made);
  }

  select(selection: FileSelection | undefined): void {
    clearTimeout(this.#settling);
    this.#offer(this.#isEditing ? undefined : selection);
    // If the document cannot be read, the text from its page stays.
    if (selection?.page !== undefined && selection.text)
      this.#settling = setTimeout(() => void this.#lookUp(selection).catch(() => undefined), SETTLE_MS);
  }

  refresh(selection: FileSelection | undefined): void {
    if (this.isWaiting) this.select(selection);
  }

  /** Drops a selection that was made for an edit. The cell that the viewer then moves on to is no choice either. */
  noteEdit(): void {
    this.#isEditing = true;
    this.select(undefined);
  }

  /** Call it with each press of a key or a pointer in the file, and with each copy. Copied text goes with no message. */
  noteInput(event: Event): void {
    this.#isEditing = false;
    const isCopyKey = event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey) && event.key === 'c';
    const isInField = (event.target as Element).matches('input, textarea');
    if ((event.type === 'copy' || isCopyKey) && !isInField) this.select(undefined);
  }

  #offer(selection: FileSelection | undefined): void {
    const reference = selection && referenceTo(this.file(), selection, this.view.modelInfo);
    if (!reference && !this.isWaiting) return;
    this.view.reference = reference;
    this.#made = reference?.selection;
  }

  /** Replaces the text from a document's page with the same passage of its Markdown. */
  async #lookUp(selection: FileSelection): Promise<void> {
    const [file, made] = [this.file(), this.#made];
    if (selection.text.length > MAX_SELECTION_LENGTH) return;
    const extracted = await readableFile(this.view.session.workspace, file);
    if (!extracted || !this.isWaiting || this.#made !== made) return;
    // The viewer may break a Word document into other pages than its text has.
    const page = readerIdOf(file.path) === 'docx' ? undefined : selection.page;
    const text = passageOf(extracted, selection.text, page);
    if (text) this.#offer({ ...selection, text });
  }
}
