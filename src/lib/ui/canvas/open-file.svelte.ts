import type { EditorView } from '@codemirror/view';
import { tick } from 'svelte';
import { fileKindOf, languageOf, type Language } from '$lib/domain/file-kinds';
import type { FilePlace } from '$lib/domain/file-places';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import type { Proposal } from '$lib/domain/proposals';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { Canvas } from '$lib/workspace/revisions/canvas';
import type { Features } from '../features.svelte';
import { followLink } from '../files/file-links';
import { phone } from '../kit/media';
import { opensInEditor, viewerOf, type ChosenViewer } from '../preview/find-viewer';
import type { ConversationView, FileRequest } from '../state/view.svelte';
import { showsFormatted } from './formatting.svelte';
import { ReferenceSink } from './reference-sink.svelte';

/** In the mode `editor`, a file that cannot be edited shows its text. */
type Mode = 'editor' | 'preview' | 'revisions' | 'proposal';

/** The file that is open in the canvas pane, with the state that the pane's components share. */
export class OpenFile {
  /** The live text and its editor. Both are missing while they load, and for a file that cannot be edited. */
  canvas = $state.raw<Canvas>();
  editor = $state.raw<EditorView>();
  hasSelection = $state(false);
  hasFocus = $state(false);
  /** The place that a link or a reference last led to. */
  place = $state.raw<FilePlace>();

  readonly id: string;
  readonly workspace: Workspace;
  readonly file: WorkspaceFile;
  readonly revisions: Revision[];
  readonly proposal: Proposal | undefined;
  readonly language: Language;
  readonly editable: boolean;
  /** Whether the editor shows Markdown as it will look, and not as plain text. */
  readonly formatted: boolean;
  /** The viewer for the Preview mode, if the file has one. */
  readonly viewer: ChosenViewer | undefined;
  /** Whether the file is a text, even one that cannot be edited. */
  readonly hasSource: boolean;
  readonly sink: ReferenceSink;
  wrap: boolean;

  #mode = $state<Mode>('editor');
  /** The mode to go back to from the revisions or a review. */
  #content: 'editor' | 'preview' = 'editor';
  /** The kind that the file had when the user pressed Preview. Renaming a file must not start its scripts. */
  #previewedAs = $state<string>();
  /** The same for Run page. */
  #ranAs = $state<string>();
  readonly #opensRendered: boolean;

  constructor(
    readonly view: ConversationView,
    first: WorkspaceFile,
    private readonly features: Features,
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
    this.editable = $derived(this.isEditableAt(this.file.revision));
    this.formatted = $derived(this.editable && showsFormatted(this.language.id));
    this.viewer = $derived(viewerOf(features.tables, this.file));
    const kind = $derived(fileKindOf(this.file));
    this.hasSource = $derived(this.editable || (kind ? !kind.binary : !this.file.revision.binary));
    this.#opensRendered = $derived(
      this.viewer?.takes === 'bytes' || (this.viewer !== undefined && !this.viewer.viewer.sourceFirst),
    );
    this.sink = new ReferenceSink(view, () => this.file);
    const prose = $derived(this.language.category === 'prose');
    this.wrap = $derived(prose);
    const sourceFirst = this.viewer?.takes === 'text' && this.viewer.viewer.sourceFirst;
    const isDelivered = sourceFirst === 'unless-by-agent' && first.revision.author === 'agent';
    if ((this.#opensRendered || isDelivered) && first.revision.size > 0)
      this.#mode = this.#content = 'preview';
  }

  isEditableAt(revision: Revision): boolean {
    return opensInEditor(this.features.tables, { ...this.file, revision });
  }

  /** A diff that was opened from the chat takes precedence over the chosen mode. */
  get mode(): Mode | 'change' {
    if (this.view.shownChange?.id === this.id) return 'change';
    const mode = this.#mode === 'proposal' && !this.proposal ? this.#content : this.#mode;
    if (mode !== 'editor' && mode !== 'preview') return mode;
    return this.viewer && (mode === 'preview' || !this.hasSource) ? 'preview' : 'editor';
  }

  show(mode: Mode): void {
    this.view.shownChange = undefined;
    this.#mode = mode;
    if (mode === 'editor' || mode === 'preview') this.#content = mode;
    if (mode !== 'preview') this.#previewedAs = this.#ranAs = this.place = undefined;
  }

  /**
   * Shows the file as a link, a card or a reference asks. Lines are in the editor, and an empty file is for typing.
   * Formatted Markdown is as good to read as its Preview, which is needed only to find a passage that was selected there.
   */
  answer({ place, rendered, run, review }: FileRequest): void {
    const isEmpty = this.file.revision.size === 0 && !this.canvas?.text.length;
    const needsViewer = this.formatted ? place?.text !== undefined : rendered || this.#opensRendered;
    this.show(!place?.lines && !isEmpty && needsViewer ? 'preview' : 'editor');
    this.place = place;
    if (run) this.runPage();
    if (review) this.show('proposal');
  }

  /** A page's scripts start only after the user has pressed Preview or Run page. */
  get scriptsMayStart(): boolean {
    return [this.#previewedAs, this.#ranAs].includes(this.language.id);
  }

  runPage(): void {
    this.show('preview');
    this.#ranAs = this.language.id;
  }

  /** For a file that opens as source, a second press leads back there. A component's Preview always previews. */
  pressPreview(): void {
    const isSecond = this.#previewedAs === this.language.id && this.language.page !== 'component';
    if (isSecond && this.mode === 'preview' && !this.#opensRendered) return this.show('editor');
    this.show('preview');
    this.#previewedAs = this.language.id;
  }

  /** The selected range of the editor, while it is on show. */
  get selection(): { from: number; to: number } | undefined {
    const main = this.mode === 'editor' && this.hasSelection ? this.editor?.state.selection.main : undefined;
    return main && { from: main.from, to: main.to };
  }

  /** Goes back to the file's content. The editor takes the focus unless that would bring up a phone's keyboard. */
  resume(): void {
    this.show(this.#content);
    if (!phone.current && this.mode === 'editor') void tick().then(() => this.editor?.focus());
  }

  toggle(mode: Mode): void {
    this.show(this.mode === mode ? this.#content : mode);
  }

  /** Opens the file that a link in a preview names. */
  follow(path: string, place?: FilePlace): void {
    followLink(this.workspace, path, (id) => this.view.showFile(id, place));
  }
}
