import { excerpt } from '$lib/base/text';
import { replyText, transcriptOf, type ReplyItem } from '$lib/domain/conversation/transcript';
import type { FileChange } from '$lib/domain/files';
import { formatCount } from '$lib/ui/kit/format';
import { attempt, toast } from '$lib/ui/kit/toast';
import type { Choice } from '$lib/ui/kit/types';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import { watch } from '$lib/ui/state/watch';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import type { Block } from '$lib/workspace/checkout/diff/hunks';
import type { Workspace } from '$lib/workspace/files/workspace';
import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
import { netChanges, replyChanges } from '../net-changes';
import { presentFile, revert } from '../revert';
import { changesFromBase, changesOfConversation, changesOfReply, type WorkspaceChange } from '../scopes';
import { savePatch } from './download-patch';
import { LiveChanges } from './live-changes.svelte';

/** The scope of the changes against the base, or without a checkout those of the whole conversation. */
const EVERYTHING = 'everything';

/** The state of All changes while it is open. Create it while a component starts. */
export class Review {
  /** `EVERYTHING`, or the id of a reply. */
  scope = $state(EVERYTHING);
  /** What each Revert did, so that it can be undone. The latest is last. */
  reverts = $state.raw<{ message: string; changes: FileChange[] }[]>([]);
  readonly changes: LiveChanges;

  readonly #replies = $derived.by(() => {
    const { view } = this;
    const items = view ? transcriptOf(view.path, view.session.conversation.tree) : [];
    return items.filter((item): item is ReplyItem => item.kind === 'reply');
  });
  readonly #reply = $derived(this.#replies.find(({ id }) => id === this.scope));
  readonly #kept = $derived.by(() => (this.view ? watch(UnsavedChanges.of(this.view.session).kept) : []));
  readonly #files = $derived.by(() => watch(this.workspace.files));

  readonly scopes: Choice<string>[] = $derived.by(() => {
    const replies = this.#replies.flatMap((reply, index) => {
      const { length } = netChanges(replyChanges(this.workspace, reply, this.#kept));
      const label = `Reply ${index + 1} · ${formatCount(length, 'file')} · ${excerpt(replyText(reply), 60)}`;
      return length > 0 ? { value: reply.id, label: label.replace(/ · $/, '') } : [];
    });
    const label = workingTreeOf(this.workspace) ? 'Against the base' : 'Whole conversation';
    return [{ value: EVERYTHING, label }, ...replies.toReversed()];
  });

  /** A project's page has no `view`. */
  constructor(
    readonly workspace: Workspace,
    readonly view?: ConversationView,
    reply = EVERYTHING,
  ) {
    this.scope = reply;
    this.changes = new LiveChanges(
      () => workspace,
      () => this.#find(),
    );
    void attempt(() => workspace.checkpoint());
    // Another tab may regenerate the reply.
    $effect(() => {
      if (!this.#reply) this.scope = EVERYTHING;
    });
  }

  presentHash(change: WorkspaceChange): string | null {
    void this.#files;
    return presentFile(this.workspace, change)?.revision.hash ?? null;
  }

  async revert(change: WorkspaceChange, blocks?: Block[]): Promise<void> {
    const { changes, blocked } = await revert(this.workspace, change, { blocks, ofReply: !!this.#reply });
    const what = blocks ? `a hunk of ${change.path}` : change.path;
    if (changes.length > 0) this.reverts = [...this.reverts, { message: `Reverted ${what}.`, changes }];
    if (blocked && changes.length > 0) toast(`Some of ${change.path} has changed since, and was kept.`);
    else if (blocked)
      toast(
        `Nothing was reverted, because ${blocks ? 'those lines have' : `${change.path} has`} changed since.`,
      );
  }

  async undo(): Promise<void> {
    const last = this.reverts.at(-1);
    this.reverts = this.reverts.slice(0, -1);
    const blocked = await this.workspace.undo(last?.changes ?? []);
    if (blocked[0])
      toast(`Some of ${blocked[0].path} has changed since, and was kept. Open the file to review it.`);
  }

  async downloadPatch(): Promise<void> {
    await this.workspace.checkpoint();
    const tree = workingTreeOf(this.workspace);
    const name = tree?.checkout.name ?? this.view?.title ?? '';
    await savePatch(this.workspace.volume.store, name, await this.#find(), tree);
  }

  #find(): Promise<WorkspaceChange[]> {
    if (this.#reply) return changesOfReply(this.workspace, this.#reply, this.#kept);
    const tree = workingTreeOf(this.workspace);
    if (tree) return changesFromBase(tree);
    // Reading the path makes the list follow the conversation.
    const events = this.view?.path && this.view.session.conversation.tree;
    return events ? changesOfConversation(this.workspace, events) : Promise.resolve([]);
  }
}
