import { tick, untrack } from 'svelte';
import { fromStore } from 'svelte/store';
import { fileKindOf } from '$lib/domain/file-kinds';
import type { FileSelection } from '$lib/domain/file-places';
import type { LogEntry, Message, SourceLocation } from '$lib/sandbox/preview/messages';
import { focusComposer } from '$lib/ui/composer/focus-composer';
import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
import { followLink } from '$lib/ui/files/file-links';
import { phone } from '$lib/ui/kit/media';
import { confirm } from '$lib/ui/kit/overlays/ask';
import type { TextViewerProps } from '$lib/ui/preview/viewer-types';
import { fileAt } from '$lib/workspace/files/lookup';
import { LivePage, type PageState } from '$lib/workspace/preview/live-page';
import { referenceTo } from '$lib/workspace/references';
import { ConsoleLog } from '../console-log';
import { ErrorRecorder } from '../error-recorder';
import { quoteErrors } from '../error-text';
import { FocusTurn } from '../focus-turn';
import { Picker, type PickedElement } from '../picker';
import { versionOf } from '../preview-errors';

/** A page in its viewer, with the state that the viewer's components share. Outside the canvas there is no `open`. */
export class ShownPage {
  readonly live: LivePage;
  readonly log = new ConsoleLog();
  readonly picker = new Picker(
    (message) => this.live.post(message),
    (element) => void this.#refer(element),
  );
  readonly path: string;
  readonly text: string;
  /** Whether the user has let its scripts start. */
  readonly scripts: boolean;
  /** A component is drawn by its scripts, so it has nothing to show until they start. */
  readonly isComponent: boolean;
  readonly status: PageState;
  readonly #focusTurn = new FocusTurn();
  #hasRun = false;
  #started = $state(false);
  #restarts = $state(0);
  #recorder: ErrorRecorder | undefined;

  constructor(
    props: TextViewerProps,
    private readonly open: OpenFile | undefined,
  ) {
    // Derived, so that a new revision with the same text does not restart the page.
    this.path = $derived(props.path);
    this.text = $derived(props.text);
    this.scripts = $derived(this.#started || !!open?.scriptsMayStart);
    this.isComponent = $derived((open?.language ?? fileKindOf({ path: this.path }))?.page === 'component');
    this.live = new LivePage(props.source, {
      onrun: () => this.#begin(),
      onlog: (entry) => this.#note(entry),
      onmessage: (message) => this.#hear(message),
      onopen: (path) => props.onopen(path),
    });
    if (this.live.followed) this.run();
    const status = fromStore(this.live.state);
    this.status = $derived(status.current);
  }

  get awaitsRun(): boolean {
    return this.isComponent && !this.scripts;
  }

  get isEmpty(): boolean {
    return this.awaitsRun || this.status.held || !!this.status.building || !!this.status.failure;
  }

  /** Shows the page. In an effect, it does so again at each change of the text and each restart. */
  show(container: HTMLElement): void {
    const content = { container, path: this.path, html: this.text, scripts: this.scripts };
    void this.#restarts;
    this.#focusTurn.container = container;
    if (content.scripts && !this.#hasRun) this.#focusTurn.begin();
    this.#hasRun = content.scripts;
    if (!this.awaitsRun) untrack(() => this.live.show(content));
  }

  /** The button that was pressed goes away, so the viewer takes the focus from it. */
  run(button?: HTMLElement): void {
    button?.closest<HTMLElement>('[data-viewer]')?.focus();
    this.#started = true;
    // The open file outlasts this viewer, which a new name replaces.
    this.open?.runPage();
    this.#focusTurn.begin();
  }

  restart(): void {
    this.#restarts++;
    this.#focusTurn.begin();
  }

  async allowNetwork(): Promise<void> {
    await this.live.allow();
    this.run();
  }

  showSource({ path, line }: SourceLocation): void {
    const { open } = this;
    if (open) followLink(open.workspace, path, (id) => open.view.showLine(id, line));
  }

  async askToFix(errors: LogEntry[]): Promise<void> {
    const { open, path } = this;
    const report = await this.#recorder?.report(errors);
    const instruction = quoteErrors(path, report ? versionOf(report) : 'unknown', errors);
    open?.view.send({ text: `Fix the ${errors.length > 1 ? 'errors' : 'error'} in ${path}.`, instruction });
    if (phone.current) open?.view.showChat();
  }

  async clearData(): Promise<void> {
    const agreed = await confirm({
      title: `Clear the data of ${this.path}?`,
      message: 'What it has saved is deleted for good, also for linked pages and on paired devices.',
      action: 'Clear data',
      danger: true,
    });
    if (agreed) await this.live.clearData();
  }

  close(): void {
    this.live.close();
    this.#focusTurn.close();
    const { open } = this;
    if (!open || !this.scripts || !phone.current) return;
    // A phone closes the canvas to show the chat. The page that was running starts again on the way back.
    void tick().then(() => {
      if (!open.view.canvasOpen) open.view.requested ??= { id: open.id, rendered: true, run: true };
    });
  }

  #begin(): void {
    const { open, path, text, live, scripts } = this;
    this.log.clear();
    this.#recorder = open && new ErrorRecorder(open.view.session, { id: open.id, path, text, live, scripts });
  }

  #hear(message: Message): void {
    if (message.wantsFocus && this.#focusTurn.isOn) this.live.post({ mayFocus: true });
    this.picker.hear(message);
  }

  #note(entry: LogEntry): void {
    this.log.add(entry);
    // If the file cannot be read, the error is still in the console.
    if (entry.level === 'error') this.#recorder?.add(entry).catch(() => undefined);
  }

  /** Makes an element the reference that waits in the composer. A page can only name a file that it has loaded. */
  async #refer({ text, location }: PickedElement): Promise<void> {
    if (!this.open) return;
    const { view, workspace, file } = this.open;
    const isOwn = location && (location.path === this.path || this.live.files.has(location.path));
    const source = isOwn ? fileAt(workspace, location.path) : undefined;
    const line = source && location?.line;
    const selection: FileSelection = line
      ? { text, where: `element at line ${line}`, lines: [line, line] }
      : { text, where: 'element of the page' };
    view.reference = referenceTo(source ?? file, selection, view.modelInfo);
    view.showChat();
    await tick();
    focusComposer();
  }
}
