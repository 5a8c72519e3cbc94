import type { EditorView } from '@codemirror/view';
import { tick } from 'svelte';
import { languageOf, type Language } from '$lib/domain/file-kinds';
import type { FilePlace } from '$lib/domain/file-places';
import { isEditable, type Revision, type WorkspaceFile } from '$lib/domain/files';
import type { Proposal } from '$lib/domain/proposals';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { Canvas } from '$lib/workspace/revisions/canvas';
import type { Features } from '../features.svelte';
import { phone } from '../kit/media';
import { attempt } from '../kit/toast';
import { textViewerOf, type TextViewer } from '../preview/find-viewer';
import type { ConversationView } from '../state/view.svelte';

type Mode = 'editor' | 'preview' | 'revisions' | 'proposal';

/** The file that is open in the canvas pane, with the state that the pane's components share. */
export class OpenFile {
  /** The live text and its editor. Both are missing while they load, and for a file that cannot be edited. */
  canvas = $state.raw<Canvas>();
  editor = $state.raw<EditorView>();
  hasSelection = $state(false);
  hasFocus = $state(false);

  readonly id: string;
  readonly workspace: Workspace;
  readonly file: WorkspaceFile;
  readonly revisions: Revision[];
  readonly proposal: Proposal | undefined;
  readonly language: Language;
  readonly editable: boolean;
  /** The viewer for the Preview mode, if the file has one. */
  readonly viewer: TextViewer | undefined;
  wrap: boolean;

  #mode = $state<Mode>('editor');

  constructor(
    readonly view: ConversationView,
    first: WorkspaceFile,
    features: Features,
  ) {
    const { workspace } = view.session;
    const { id } = first;
    this.id = id;
    this.workspace = workspace;
    const stored = $derived({
      file: view.files.find((file) => file.id === id) ?? first,
      revisions: workspace.revisions(id),
      proposal: workspace.proposals(id)[0],
    });
    this.file = $derived(stored.file);
    this.revisions = $derived(stored.revisions);
    this.proposal = $derived(stored.proposal);
    this.language = $derived(languageOf(this.file));
    this.editable = $derived(isEditable(this.file.revision));
    this.viewer = $derived(this.editable ? textViewerOf(features.tables, this.file) : undefined);
    const prose = $derived(this.language.category === 'prose');
    this.wrap = $derived(prose);
  }

  /** A diff that was opened from the chat takes precedence over the chosen mode. */
  get mode(): Mode | 'change' {
    if (this.view.shownChange?.id === this.id) return 'change';
    const gone = (this.#mode === 'proposal' && !this.proposal) || (this.#mode === 'preview' && !this.viewer);
    return gone ? 'editor' : this.#mode;
  }

  show(mode: Mode): void {
    this.view.shownChange = undefined;
    this.#mode = mode;
  }

  /** The selected range of the editor, while it is on show. */
  get selection(): { from: number; to: number } | undefined {
    const main = this.mode === 'editor' && this.hasSelection ? this.editor?.state.selection.main : undefined;
    return main && { from: main.from, to: main.to };
  }

  /** Goes back to the editor, which takes the focus unless that would bring up a phone's keyboard. */
  resume(): void {
    this.show('editor');
    if (!phone.current) void tick().then(() => this.editor?.focus());
  }

  toggle(mode: Mode): void {
    this.show(this.mode === mode ? 'editor' : mode);
  }

  /** Opens the file that a link in a preview names. */
  follow(path: string, place?: FilePlace): void {
    void attempt(() => {
      const file = this.workspace.find(path);
      if (!file) throw new Error(`There is no file ${path}.`);
      this.view.showFile(file.id, place);
    });
  }
}
