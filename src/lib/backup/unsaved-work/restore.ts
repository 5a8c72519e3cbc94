import type * as Y from 'yjs';
import { withHandle } from '$lib/base/pool';
import type { ConversationMeta } from '$lib/domain/conversation/conversation';
import type { SuggestedChange } from '$lib/domain/suggested-change';
import { isReferenced } from '$lib/store/blob-queries';
import { DRAFTS_DOC } from '$lib/store/conversations/drafts';
import { conversationsIn, readRow } from '$lib/store/conversations/rows';
import { updateMeta } from '$lib/store/conversations/update-meta';
import { Conversation } from '$lib/store/documents/conversation';
import {
  conversationDoc,
  conversationIdOf,
  SETTINGS_DOC,
  workspaceDoc,
  workspaceIdOf,
} from '$lib/store/documents/document-ids';
import type { Settings } from '$lib/store/documents/settings';
import { BulkCommit } from '$lib/store/merge/bulk-commit';
import type { MergeOutcome } from '$lib/store/merge/merge-documents';
import type { Store } from '$lib/store/store';
import type { Sessions } from '$lib/workspace/session';
import { mergeUntrustedUpdate } from '../merge-untrusted';
import type { RestoreOptions, RestoreReport } from '../restore';
import type { BackupSettings } from '../schema';
import { addSettings, missingSettings } from '../settings-records';
import { mergeConversation } from './merge-conversation';
import { describeFields, reconcileSettings, mergedSettings } from './merge-settings';
import { addNewFiles, mergeWorkspaceFiles } from './merge-workspace';
import type { UnsavedPlan } from './plan';
import type { UnsavedDocument, UnsavedWork } from './read';

interface RestoreTarget {
  store: Store;
  settings: Settings;
  sessions: Sessions;
}

class UnsavedWorkRestore {
  readonly notes = new Set<string>();
  readonly offers: SuggestedChange[] = [];
  outcomes = new Map<string, MergeOutcome>();
  #settings: BackupSettings | undefined;
  readonly #work: UnsavedWork;
  readonly #isOwn: boolean;
  readonly #documents: UnsavedDocument[];

  constructor(
    private readonly app: RestoreTarget,
    private readonly plan: UnsavedPlan,
    private readonly revive: boolean,
  ) {
    this.#work = plan.work;
    this.#isOwn = plan.work.device === app.store.deviceId;
    this.#documents = plan.work.documents.filter(({ id }) => revive || !plan.deletedDocuments.has(id));
  }

  /** Merges, in one commit, everything that does not need an open workspace or the live settings. */
  async mergeDocuments(): Promise<void> {
    const { store } = this.app;
    const commit = new BulkCommit(store);
    const available = new Set<string>();
    for (const { id, contents } of this.#documents) {
      for (const hash of contents) {
        const content = this.#work.contents.get(hash);
        if (content !== undefined) await commit.addContent(id, hash, content);
        else if (await isReferenced(store, hash)) commit.share(id, hash);
        else continue;
        available.add(hash);
      }
    }
    for (const id of this.revive ? this.plan.deletedDocuments : []) commit.revive(id);
    for (const document of this.#documents) {
      const isRedacted = document.source && workspaceIdOf(document.id) === undefined;
      const applied = document.id === SETTINGS_DOC || isRedacted ? undefined : document.update;
      commit.change(document.id, (doc) => this.#merge(doc, document, available), applied);
    }
    this.outcomes = await commit.write();
  }

  #merge(doc: Y.Doc, document: UnsavedDocument, available: Set<string>): void {
    const { id, update, source } = document;
    const { notes } = this;
    const conversation = conversationIdOf(id);
    if (conversation !== undefined) {
      this.#suggestMeta(conversation, doc, mergeConversation(doc, document, notes));
    } else if (id === SETTINGS_DOC) {
      this.#settings = mergedSettings(doc, document);
      const missing = missingSettings(doc, this.#settings, this.revive);
      for (const note of addSettings(doc, missing, this.app.store.deviceId)) notes.add(note);
    } else if (!update) {
      if (id.startsWith(workspaceDoc(''))) addNewFiles(doc, document.doc, (hash) => available.has(hash));
    } else if (this.#isOwn || id === DRAFTS_DOC || workspaceIdOf(id) !== undefined) {
      mergeUntrustedUpdate(id, doc, update, notes, source);
    }
  }

  #suggestMeta(id: string, doc: Y.Doc, differences: Partial<ConversationMeta>): void {
    if (Object.keys(differences).length === 0) return;
    this.offers.push({
      name: `The conversation “${Conversation.of(doc).title}”`,
      text: describeFields(differences),
      take: () => updateMeta(this.app.store, id, differences),
    });
  }

  /** Applies the remaining changes through the open workspaces and settings, as the user's own edits are. */
  async finish(): Promise<void> {
    const { app, notes, outcomes } = this;
    if (this.#settings)
      this.offers.push(...reconcileSettings(app.settings, this.#settings, this.#isOwn, notes));
    for (const workspace of new Set(this.#documents.flatMap(({ id }) => workspaceIdOf(id) ?? []))) {
      const documents = this.#documents.filter(({ id }) => workspaceIdOf(id) === workspace);
      if (documents.some(({ id }) => outcomes.get(id) === 'damaged')) continue;
      const changed = await mergeWorkspaceFiles(app.sessions, workspace, { ...this.#work, documents }, this);
      if (changed) outcomes.set(workspaceDoc(workspace), 'updated');
      await this.#ensureConversation(workspace);
    }
    await app.store.flush();
    const state = app.store.state.value;
    if (state.status === 'failed')
      throw new Error(state.cause === 'full' ? 'Storage is full.' : state.message);
  }

  /**
   * Lists a conversation for a workspace that has no conversation or project, since its files could not be reached
   * otherwise.
   */
  async #ensureConversation(workspace: string): Promise<void> {
    const { store, settings } = this.app;
    if (settings.projects.get(workspace) || (await conversationsIn(store, { workspace })).length > 0) return;
    await withHandle(store.open(conversationDoc(workspace)), ({ doc }) => Conversation.of(doc).begin());
    this.outcomes.set(conversationDoc(workspace), 'added');
  }

  /** A conversation counts as changed if its files are. */
  async report(): Promise<RestoreReport> {
    const { store, settings } = this.app;
    const { notes, outcomes } = this;
    const results = new Map<string, MergeOutcome>();
    for (const id of new Set([...this.#work.documents.map(({ id }) => id), ...outcomes.keys()])) {
      const outcome = outcomes.get(id) ?? 'deleted';
      const changed = outcome === 'added' || outcome === 'updated';
      const [conversation, workspace] = [conversationIdOf(id), workspaceIdOf(id)];
      const project = settings.projects.get(workspace ?? '');
      if (outcome === 'damaged')
        notes.add(`${id} is damaged on this device, so its unsaved work was left out.`);
      if (changed && id === DRAFTS_DOC) notes.add('Unsent messages are back where you wrote them.');
      if (changed && project) notes.add(`The files of “${project.name}” got your unsaved changes.`);
      if (conversation !== undefined && (!changed || (await readRow(store, conversation)))) {
        if (changed || !results.has(conversation)) results.set(conversation, outcome);
      } else if (workspace !== undefined && !project) {
        const [user = workspace] = await conversationsIn(store, { workspace });
        if (changed && results.get(user) !== 'added') results.set(user, 'updated');
        else if (!results.has(user)) results.set(user, outcome);
      }
    }
    const conversations = { added: 0, updated: 0, unchanged: 0, deleted: 0, damaged: 0 };
    for (const outcome of results.values()) conversations[outcome]++;
    return { conversations, notes: [...notes], offers: this.offers };
  }
}

/** Merges a file of unsaved work with what has been done since. Restoring it again changes nothing. */
export async function restoreUnsavedWork(
  app: RestoreTarget,
  plan: UnsavedPlan,
  { revive = false, signal, onStored }: RestoreOptions = {},
): Promise<RestoreReport> {
  signal?.throwIfAborted();
  const restore = new UnsavedWorkRestore(app, plan, revive);
  await restore.mergeDocuments();
  const { added, updated } = (await restore.report()).conversations;
  onStored?.(added + updated);
  await restore.finish();
  return restore.report();
}
