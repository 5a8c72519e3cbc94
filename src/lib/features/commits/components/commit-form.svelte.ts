import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import { headOf, type BaseMove, type Remote } from '$lib/domain/checkout';
import { baseName, withoutExtension } from '$lib/domain/paths';
import { UnsentText } from '$lib/ui/conversation/unsent-text.svelte';
import { formatCount } from '$lib/ui/kit/format';
import { Job } from '$lib/ui/kit/job.svelte';
import { toast } from '$lib/ui/kit/toast';
import { changesOf, type ChangedFile } from '$lib/workspace/checkout/changes';
import { workingTreeOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { Session } from '$lib/workspace/session';
import { SvelteMap } from 'svelte/reactivity';
import { faultInBranch, suggestBranch } from '../branches';
import { candidatesOf, faultInChoice, type Candidate } from '../candidates';
import { ownBranchOf } from '../checkout-state';
import { canDraft, draftMessage } from '../draft-message';
import { subjectOf } from '../pull-request';
import { BaseMoved, describeStopped, pushCommit, recoverPush } from '../push';
import { connectToWrite } from '../write-access';
import { BranchName } from './branch-name.svelte';

/** What is committed from. A project's page has no conversation, and so no model. */
export interface CommitSource {
  app: App;
  workspace: Workspace;
  session?: Session;
  /** The message that the agent proposed. */
  proposed?: string;
}

/** What typed text is kept under until it is sent. */
export function placeOf({ session, workspace }: CommitSource): string {
  return session?.id ?? workspace.volume.id;
}

export function describePush({ commit, ref, changes }: BaseMove): string {
  return `Pushed ${formatCount(changes.length, 'file')} to ${ref?.name} as ${commit?.sha.slice(0, 7)}.`;
}

/** The state of the Commit dialog. The files stay as they were read until `readFiles` is called again. */
export class CommitForm {
  readonly reading = new Job();
  readonly connecting = new Job();
  readonly drafting = new Job();
  readonly pushing = new Job();
  tree = $state.raw<WorkingTree>();
  files = $state.raw<Candidate[]>([]);
  /** Set once it is known that this device may write to the repository. */
  defaultBranch = $state<string>();
  /** The time until which the host's rate limit holds up the requests. */
  waitUntil = $state<number>();
  #suggested = $state('');
  readonly #typed: UnsentText;
  readonly #branch = new BranchName();
  /** The user's own ticks, by path. */
  readonly #ticks = new SvelteMap<string, boolean>();

  readonly chosen = $derived(this.files.filter((file) => this.isTicked(file)));

  constructor(
    readonly source: CommitSource,
    /** Gets the commit once it is on the host, which may be after the dialog has closed. */
    private readonly onpushed: (move: BaseMove) => void,
  ) {
    this.#typed = new UnsentText(source.app.drafts, placeOf(source), 'commit');
    this.#suggested = source.proposed ?? '';
  }

  /** What the user typed always comes before what the agent wrote. */
  get message(): string {
    return this.#typed.text ?? this.#suggested;
  }

  set message(text: string) {
    this.drafting.cancel();
    this.#typed.text = text;
    this.#branch.follow(this.#topic());
  }

  get branch(): string {
    return this.#branch.value;
  }

  set branch(name: string) {
    this.#branch.fix(name);
  }

  get mayDraft(): boolean {
    const { app, session } = this.source;
    return (
      !!session && !this.#typed.text?.trim() && this.chosen.length > 0 && canDraft({ services: app, session })
    );
  }

  /** The agent has proposed another message than the one that the user typed earlier. */
  get hasOtherProposal(): boolean {
    return !!this.source.proposed && this.source.proposed !== this.message;
  }

  get branchFault(): string | undefined {
    const { tree, defaultBranch } = this;
    return tree && defaultBranch && faultInBranch(tree.checkout, this.branch.trim(), defaultBranch);
  }

  get isComplete(): boolean {
    return !!this.defaultBranch && !this.branchFault && this.chosen.length > 0 && this.message.trim() !== '';
  }

  /** Whether the workspace's changes are no longer the ones that are shown. */
  get isOutdated(): boolean {
    const now = workingTreeOf(this.source.workspace);
    if (!now || !this.tree) return false;
    const key = (files: ChangedFile[]): string =>
      JSON.stringify(files.map(({ path, before, after }) => [path, before?.sha, after?.hash]));
    return key(changesOf(now)) !== key(this.files);
  }

  isTicked({ path, doubt, obstacle }: Candidate): boolean {
    return !obstacle && (this.#ticks.get(path) ?? !doubt);
  }

  tick(files: Candidate[], ticked: boolean): void {
    for (const { path } of files) this.#ticks.set(path, ticked);
  }

  async open(): Promise<void> {
    await this.readFiles();
    await this.connect();
  }

  readFiles(): Promise<void> {
    return this.reading.run(async () => {
      await this.source.workspace.checkpoint();
      const tree = workingTreeOf(this.source.workspace);
      if (!tree?.checkout.remote) throw new Error('This workspace no longer holds a repository.');
      const files = await candidatesOf(tree);
      // A tick was given before the reason against it was known.
      const doubts = new SvelteMap(this.files.map(({ path, doubt }) => [path, doubt]));
      for (const { path, doubt } of files) if (doubt && doubt !== doubts.get(path)) this.#ticks.delete(path);
      const own = ownBranchOf(tree.checkout);
      if (own && this.tree && own !== ownBranchOf(this.tree.checkout)) this.branch = own;
      [this.tree, this.files] = [tree, files];
    });
  }

  connect(): Promise<void> {
    return this.connecting.run(async (signal) => {
      if (!this.tree) return;
      const { checkout, volume } = this.tree;
      const { host, info } = await this.#connectToWrite(this.tree, signal);
      const { move, branch } = await recoverPush(volume, host);
      if (move) return this.#finish(move);
      if (this.files.length === 0) return;
      const findFree = (topic: string): Promise<string> => suggestBranch(host, checkout, topic);
      const suggested = branch ?? (await findFree(this.#topic()));
      signal.throwIfAborted();
      const isMadeUp = !branch && suggested !== headOf(checkout).ref?.name;
      this.#branch.suggest(suggested, this.#topic(), isMadeUp ? findFree : undefined);
      this.defaultBranch = info.defaultBranch;
      if (!this.message && this.mayDraft) void this.draft();
    });
  }

  draft(): Promise<void> {
    return this.drafting.run(async (signal) => {
      const { app, session } = this.source;
      if (!session) return;
      const message = await draftMessage({ services: app, session }, this.chosen, signal);
      signal.throwIfAborted();
      this.useSuggestion(message);
    });
  }

  useSuggestion(message: string): void {
    this.#suggested = message;
    this.#typed.text = undefined;
    this.#branch.follow(this.#topic());
  }

  async push(): Promise<void> {
    const { tree, chosen, message } = this;
    if (!tree || !this.isComplete || this.pushing.busy) return;
    // A second attempt must go to the same branch, since the first may have arrived.
    this.#branch.fix();
    // From here the message is the user's, so that it outlasts a failure and a reload.
    this.message = message;
    await this.pushing.run(async (signal) => {
      const fault = faultInChoice(this.files, chosen);
      if (fault) throw new Error(fault);
      const parent = headOf(tree.checkout).commit?.sha;
      const request = { parent, branch: this.branch.trim(), message: message.trim(), files: chosen };
      const move = await withHandle(this.source.app.sessions.openVolume(tree.volume.id), async (volume) =>
        pushCommit(volume, (await this.#connectToWrite(tree, signal)).host, request),
      ).catch((error: unknown) => {
        if (signal.aborted) toast(describeStopped(error), { topic: 'repository' });
        throw error;
      });
      this.#finish(move);
    });
    if (this.pushing.error && this.pushing.cause instanceof BaseMoved) await this.readFiles();
  }

  /** A push goes on. */
  close(): void {
    for (const job of [this.reading, this.connecting, this.drafting]) job.cancel();
    this.#branch.fix();
  }

  #finish(move: BaseMove): void {
    // An earlier attempt may have arrived with another message.
    if (subjectOf(move.commit?.message ?? '') === subjectOf(this.message)) this.useSuggestion('');
    this.onpushed(move);
  }

  #connectToWrite({ checkout }: WorkingTree, signal: AbortSignal): ReturnType<typeof connectToWrite> {
    const onWait = (until?: number): void => void (this.waitUntil = until);
    return connectToWrite(this.source.app.store, checkout.remote as Remote, { signal, onWait });
  }

  #topic(): string {
    const [first] = this.chosen;
    return subjectOf(this.message) || (first ? `update ${withoutExtension(baseName(first.path))}` : '');
  }
}
