import { untrack } from 'svelte';
import { fromStore } from 'svelte/store';
import { fileKindOf } from '$lib/domain/file-kinds';
import type { LogEntry, SourceLocation } from '$lib/sandbox/preview/messages';
import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
import { followLink } from '$lib/ui/files/file-links';
import type { TextViewerProps } from '$lib/ui/preview/viewer-types';
import { LivePage, type PageState } from '$lib/workspace/preview/live-page';
import { ConsoleLog } from '../console-log';
import { quoteErrors } from '../error-text';

/** A page in its viewer, with the state that the viewer's components share. Outside the canvas there is no `open`. */
export class ShownPage {
  readonly live: LivePage;
  readonly log = new ConsoleLog();
  readonly path: string;
  readonly text: string;
  /** Whether the user has let its scripts start. */
  readonly scripts: boolean;
  /** A component is drawn by its scripts, so it has nothing to show until they start. */
  readonly isComponent: boolean;
  readonly status: PageState;
  #started = $state(false);
  #restarts = $state(0);

  constructor(
    props: TextViewerProps,
    private readonly open: OpenFile | undefined,
  ) {
    // Derived, so that a new revision with the same text does not restart the page.
    this.path = $derived(props.path);
    this.text = $derived(props.text);
    this.scripts = $derived(this.#started || !!open?.scriptsMayStart);
    this.isComponent = $derived(/^[jt]sx$/.test(fileKindOf({ path: this.path })?.id ?? ''));
    this.live = new LivePage(props.source, {
      onrun: () => this.log.clear(),
      onlog: (entry) => this.log.add(entry),
      onopen: (path) => props.onopen(path),
    });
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
    if (!this.awaitsRun) untrack(() => this.live.show(content));
  }

  run(): void {
    this.#started = true;
  }

  restart(): void {
    this.#restarts++;
  }

  async allowNetwork(): Promise<void> {
    await this.live.allow();
    this.run();
  }

  showSource({ path, line }: SourceLocation): void {
    const { open } = this;
    if (open) followLink(open.workspace, path, (id) => open.view.showLine(id, line));
  }

  askToFix(errors: LogEntry[]): void {
    const view = this.open?.view;
    view?.send({ text: `Fix the error in ${this.path}.`, instruction: quoteErrors(this.path, errors) });
    view?.showChat();
  }

  close(): void {
    this.live.close();
  }
}
