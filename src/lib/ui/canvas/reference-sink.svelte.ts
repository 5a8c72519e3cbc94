import type { Reference } from '$lib/domain/conversation/events';
import type { FileSelection } from '$lib/domain/file-places';
import type { WorkspaceFile } from '$lib/domain/files';
import { referenceTo } from '$lib/workspace/references';
import type { SelectionSink } from '../preview/selection/sink';
import type { ConversationView } from '../state/view.svelte';

/** Makes what is selected in one open file the reference that waits in the composer. It clears no other's reference. */
export class ReferenceSink implements SelectionSink {
  readonly isWaiting: boolean;
  #made = $state.raw<Reference['selection']>();

  constructor(
    private readonly view: ConversationView,
    private readonly file: () => WorkspaceFile,
  ) {
    this.isWaiting = $derived(!!this.#made && view.reference?.selection === this.#made);
  }

  select(selection: FileSelection | undefined): void {
    const reference = selection && referenceTo(this.file(), selection, this.view.modelInfo);
    if (!reference && !this.isWaiting) return;
    this.view.reference = reference;
    this.#made = reference?.selection;
  }

  refresh(selection: FileSelection | undefined): void {
    if (this.isWaiting) this.select(selection);
  }
}
