import { fromStore } from 'svelte/store';
import { scriptLanguageOf } from '$lib/sandbox/languages';
import { attempt } from '$lib/ui/kit/toast';
import { getApp } from '$lib/ui/state/app-context';
import { viewOf } from '$lib/ui/state/view.svelte';
import { isRunning, type ConsoleCommand, type ConsoleState } from '$lib/workspace/scripts/consoles';
import type { Session } from '$lib/workspace/session';

export interface ConsoleProps {
  session: Session;
  fileId: string;
}

/** One console, as this tab sees it. Make it while a component initialises. */
export class ConsoleView {
  readonly app = getApp();
  readonly #props: () => ConsoleProps;

  readonly conversation = $derived.by(() => viewOf(this.#props().session, this.app));
  readonly file = $derived.by(() => this.conversation.files.find(({ id }) => id === this.#props().fileId));
  readonly language = $derived(scriptLanguageOf(this.file));
  readonly #source = $derived.by(() => this.app.scripts.console(this.#props().session, this.#props().fileId));
  readonly #state = $derived(fromStore(this.#source));

  constructor(props: () => ConsoleProps) {
    this.#props = props;
  }

  get state(): ConsoleState | undefined {
    return this.#state.current;
  }

  get running(): boolean {
    return isRunning(this.state);
  }

  run(options?: { skipScan: boolean }): void {
    const { session, fileId } = this.#props();
    void attempt(() => this.app.scripts.runFile(session, fileId, options));
  }

  send(command: ConsoleCommand): void {
    const { session, fileId } = this.#props();
    this.app.scripts.send(session, fileId, command);
  }
}
