import { untrack, type Component } from 'svelte';
import { fromStore } from 'svelte/store';
import { modelOf } from '$lib/agent/model-choice';
import type { App } from '$lib/app';
import type { Unsubscribe } from '$lib/base/signal';
import { titleOf, type InboxRequest } from '$lib/domain/conversation/conversation';
import type { Reference, UserMessage } from '$lib/domain/conversation/events';
import type { FilePlace } from '$lib/domain/file-places';
import type { FileChange } from '$lib/domain/files';
import type { ModelInfo, ModelRef } from '$lib/domain/models';
import type { Session } from '$lib/workspace/session';
import { idleUntil } from '../kit/actions';
import { phone } from '../kit/media';
import { attempt, toast } from '../kit/toast';
import { getApp } from './app-context';

/** What every panel gets. A panel is a drawer or dialog that opens over a conversation. */
export interface PanelProps {
  session: Session;
  onclose: () => void;
}

export interface FileRequest {
  id: string;
  place?: FilePlace;
  rendered: boolean;
  /** The user has asked for a page's scripts to start. */
  run?: boolean;
  /** Opens the review of the changes from elsewhere that wait in the file. */
  review?: boolean;
}

type PanelLoader<Extra> = () => Promise<{ default: Component<PanelProps & Extra> }>;

const views = new WeakMap<Session, ConversationView>();

/** The view of a session, shared by every component that shows it. */
export function viewOf(session: Session, app: App = getApp()): ConversationView {
  const view = views.get(session) ?? untrack(() => new ConversationView(app, session));
  views.set(session, view);
  return view;
}

/** What this tab shows of a conversation. None of it is stored with the conversation. */
export class ConversationView {
  /** The canvas pane is on screen. On a phone it then hides the chat. */
  canvasOpen = $state(false);
  /** The change whose diff the canvas shows. */
  shownChange = $state.raw<FileChange>();
  /** The canvas has the whole window. */
  fullScreen = $state(false);
  filesOpen = $state(false);
  /** Easel is opening the drawer by itself, so it must not take the focus. The drawer clears it. */
  filesUnasked = false;
  /** How the canvas is asked to show a file. The canvas clears it once it has. */
  requested = $state.raw<FileRequest>();
  /** The drawer or dialog that is open over the conversation. */
  panel = $state.raw<{ load: PanelLoader<object>; props?: object }>();
  /** An event that the transcript has yet to scroll to. */
  revealed = $state<string>();
  /** Long messages are shown in full, so that all their text is on the page. */
  unfolded = $state(false);
  /** Messages that were sent and are not yet on disk. */
  readonly unsavedMessages: UserMessage[] = [];

  #reference = $state.raw<Reference>();
  readonly #meta;
  readonly #files;
  readonly #runs;
  readonly #path;
  readonly #settings;

  constructor(
    readonly app: App,
    readonly session: Session,
  ) {
    this.#meta = fromStore(session.conversation.meta);
    this.#files = fromStore(session.workspace.files);
    this.#runs = fromStore(app.runs.states);
    this.#path = fromStore(session.conversation.path);
    this.#settings = fromStore(app.settings.live);
    this.canvasOpen = session.canvas !== undefined && !phone.current;
  }

  get meta(): Session['conversation']['meta']['value'] {
    return this.#meta.current;
  }

  get files(): Session['workspace']['files']['value'] {
    return this.#files.current;
  }

  /** The events of the branch on screen. */
  get path(): Session['conversation']['path']['value'] {
    return this.#path.current;
  }

  get title(): string {
    return titleOf(this.meta, this.path);
  }

  get settings(): App['settings'] {
    return this.#settings.current;
  }

  get model(): ModelRef | undefined {
    return modelOf(this.meta, this.settings);
  }

  get modelInfo(): ModelInfo | undefined {
    return this.model && this.app.connections.infoOf(this.model);
  }

  /** The file open in the canvas. */
  get canvas(): Session['canvas'] {
    return this.files.find(({ id }) => id === this.meta.canvas);
  }

  /** The selection that waits in the composer to go with the next message. It follows its file's name and deletion. */
  get reference(): Reference | undefined {
    const reference = this.#reference;
    const file = reference && this.files.find(({ id }) => id === reference.file);
    return file && { ...reference, path: file.path };
  }

  set reference(reference: Reference | undefined) {
    this.#reference = reference;
  }

  /** Undefined while no tab runs the conversation. */
  get run(): ReturnType<App['runs']['states']['value']['get']> {
    return this.#runs.current.get(this.session.id);
  }

  /** While the conversation is on screen, this recovers an interrupted run and shows any canvas that the agent opens. */
  follow(): Unsubscribe {
    const { app, session } = this;
    let shown = session.conversation.meta.value.canvas;
    let wasStreaming = false;
    const reveal = (): void => untrack(() => void (this.canvasOpen ||= !phone.current));
    const stops = [
      session.conversation.meta.subscribe(({ canvas }) => {
        if (canvas && canvas !== shown) reveal();
        shown = canvas;
      }),
      session.workspace.files.subscribe(() => {
        const file = session.canvasReplacement;
        // It counts as shown already, so that a pane which the user has closed stays closed.
        if (file) session.activate((shown = file.id));
      }),
      app.runs.states.subscribe((states) => {
        const streamingFile = states.get(session.id)?.streamingFile;
        if (streamingFile && !wasStreaming) reveal();
        wasStreaming = !!streamingFile;
      }),
    ];
    app.runs.recover(session);
    return () => {
      stops.forEach((stop) => stop());
      app.scripts.reset(session);
      this.filesOpen = false;
    };
  }

  request(request: InboxRequest): void {
    void attempt(() => idleUntil(this.app.runs.request(this.session, request)));
    if (request.kind !== 'message') return;
    this.unsavedMessages.push(request.message);
    void this.app.store.saved().then(() => this.session.deleted.value || this.unsavedMessages.shift());
  }

  send(message: UserMessage): void {
    this.request({ kind: 'message', message });
  }

  /** Opens a panel in place of any other. `props` are given to it beside `PanelProps`. */
  openPanel<Extra extends object = object>(load: PanelLoader<Extra>, props?: Extra): void {
    this.panel = { load: load as PanelLoader<object>, props };
  }

  closePanel(): void {
    this.panel = undefined;
  }

  toggleCanvas(): void {
    this.canvasOpen = !this.canvasOpen;
  }

  /** Shows a file in the canvas for reading, so rendered if it has a viewer. */
  showFile(id: string, place?: FilePlace, run?: boolean): void {
    if (this.#activate(id)) this.requested = { id, place: place && { ...place }, rendered: true, run };
  }

  /** Opens a file as the agent would, so that a Markdown file or a page is ready for typing. */
  openInCanvas(id: string): void {
    if (this.#activate(id)) this.requested = { id, rendered: false };
  }

  showChange(change: FileChange): void {
    if (this.#activate(change.id)) this.shownChange = change;
  }

  showLine(id: string, line: number): void {
    this.showFile(id, { lines: [line, line] });
  }

  #activate(id: string): boolean {
    const exists = this.session.workspace.files.value.some((file) => file.id === id);
    if (exists) {
      this.session.activate(id);
      this.shownChange = this.requested = undefined;
      this.canvasOpen = true;
    } else toast('That file has been deleted.');
    return exists;
  }

  /** Brings the chat back if the canvas hides it. */
  showChat(): void {
    this.fullScreen = false;
    if (phone.current) this.canvasOpen = false;
  }

  showFiles(): void {
    this.fullScreen = false;
    this.filesOpen = true;
  }

  /** Opens text in a new canvas. `language` is a name, alias or extension, such as that of a code fence. */
  async newCanvas(content: string, language: string): Promise<void> {
    const { findLanguage } = await import('$lib/domain/file-kinds');
    // Any content comes from a reply, so its author is the agent. An agent's script must ask before it uses the network.
    const author = content ? 'agent' : 'user';
    await this.session.newCanvas(
      `untitled.${findLanguage(language)?.extensions[0] ?? 'txt'}`,
      content,
      author,
    );
    this.canvasOpen = true;
  }
}
