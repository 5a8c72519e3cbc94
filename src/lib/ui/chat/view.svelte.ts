import { fromStore } from 'svelte/store';
import type { App } from '$lib/app';
import type { InboxRequest } from '$lib/domain/conversation';
import type { UserMessage } from '$lib/domain/events';
import type { FileChange } from '$lib/domain/files';
import { findLanguage } from '$lib/domain/languages';
import type { Session } from '$lib/workspace/session';
import { getApp } from '../app-context';
import { phone } from '../kit/media';
import { attempt } from '../kit/toast';

const views = new WeakMap<Session, ConversationView>();

/** The view of a session, shared by every component that shows it. Call it while a component initialises. */
export function viewOf(session: Session, app: App = getApp()): ConversationView {
  const view = views.get(session) ?? new ConversationView(app, session);
  views.set(session, view);
  return view;
}

/** What this tab shows of a conversation. None of it is stored with the conversation. */
export class ConversationView {
  /** The canvas pane is on screen. On a phone it then hides the chat. */
  canvasOpen = $state(false);
  /** The change whose diff the canvas shows. */
  shownChange = $state.raw<FileChange>();
  /** The line that the editor is asked to go to, counted from 1. The editor clears it once it has. */
  wantedLine = $state<number>();
  /** The drawer or dialog that is open over the conversation. */
  panel = $state<string>();

  readonly #meta;
  readonly #files;
  readonly #runs;

  constructor(
    readonly app: App,
    readonly session: Session,
  ) {
    this.#meta = fromStore(session.conversation.meta);
    this.#files = fromStore(session.workspace.files);
    this.#runs = fromStore(app.runs.states);
    this.canvasOpen = session.canvas !== undefined && !phone.current;
  }

  get meta(): Session['conversation']['meta']['value'] {
    return this.#meta.current;
  }

  get files(): Session['workspace']['files']['value'] {
    return this.#files.current;
  }

  /** The file open in the canvas. */
  get canvas(): Session['canvas'] {
    return this.files.find(({ id }) => id === this.meta.canvas);
  }

  /** Undefined while no tab runs the conversation. */
  get run(): ReturnType<App['runs']['states']['value']['get']> {
    return this.#runs.current.get(this.session.id);
  }

  request(request: InboxRequest): void {
    void attempt(() => this.app.runs.request(this.session, request));
  }

  send(message: UserMessage): void {
    this.request({ kind: 'message', message });
  }

  showFile(id: string, change?: FileChange): void {
    this.session.activate(id);
    this.shownChange = change;
    this.canvasOpen = true;
  }

  showLine(id: string, line: number): void {
    this.showFile(id);
    this.wantedLine = line;
  }

  showLine(file: string, line: number): void {
    this.showFile(file);
    this.wantedLine = { file, line };
  }

  /** Opens text in a new canvas. `language` is any label for one, such as a code fence's. */
  async newCanvas(content: string, language: string): Promise<void> {
    // Content comes from a reply, and a script that an agent wrote must ask for the network.
    const author = content ? 'agent' : 'user';
    await this.session.newCanvas(
      `untitled.${findLanguage(language)?.extensions[0] ?? 'txt'}`,
      content,
      author,
    );
    this.canvasOpen = true;
  }
}
