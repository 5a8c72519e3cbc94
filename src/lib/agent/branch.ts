import { delay, nextTask } from '$lib/base/async';
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { configOf } from '$lib/domain/config';
import type { ConversationMeta } from '$lib/domain/conversation/conversation';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { canvasAt, configAt, filesAt } from '$lib/domain/conversation/folds';
import type { FileState } from '$lib/domain/files';
import { PROJECT_FOLDER } from '$lib/domain/paths';
import { copyAtomically } from '$lib/store/conversations/unsaved-copies';
import { conversationDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import { checkoutOnPath, copyCheckout, openedFiles } from '$lib/workspace/checkout/copy-checkout';
import { startCopying } from '$lib/workspace/revisions/copy-files';
import { fetchContents } from '$lib/workspace/revisions/fetch-contents';
import type { Volume } from '$lib/workspace/revisions/volume';
import type { Session } from '$lib/workspace/session';
import type { BranchPlan } from './feature';
import type { Services } from './services';

const MOST_NAMED = 3;
/** A branch with more files than this is shown before it is stored. */
const FEW_FILES = 100;
/** Storing thousands of files holds up every read of the database, so a branch first gets this long to appear. */
const HEAD_START_MS = 300;

/**
 * Copies the path up to an event into a new conversation, with the configuration and the files as they stood there.
 * Only the project's files stay shared. Returns the new conversation's id.
 *
 * `show` is called as soon as the branch can be used, which takes hardly longer with many files than with few. The branch
 * is stored in one commit. Until then this tab commits nothing else, no tab deletes a conversation, and a reload leaves
 * no trace of it.
 */
export async function branch(
  services: Services,
  source: Session,
  upTo: string | null,
  show?: (id: string) => Promise<void>,
): Promise<string> {
  const carried = await carriedOver(services, source, upTo);
  const path = carried.path.map((event, at, all) => ({ ...event, parent: all[at - 1]?.id ?? null }));
  const from = source.workspace.volume;
  const files = filesOnPath(from, path);
  const id = newId();

  async function copyInto(session: Session): Promise<void> {
    const to = session.workspace.volume;
    let showing: Promise<void> | undefined;
    await copyAtomically(from.store, async () => {
      await shareBlobs(source, id, files, path);
      const finishCopying = startCopying(
        from,
        to,
        files.filter((file) => !isShared(from, file)),
      );
      copyOffers(from, to);
      const checkout = checkoutOnPath(from, path);
      // The checkout and the events each list every file, so each gets a task of its own.
      await nextTask();
      if (checkout) await copyCheckout(from, to, checkout);
      await nextTask();
      copyConversation(source, session, { ...carried, path });
      await nextTask();
      if (show && files.length > FEW_FILES) {
        showing = show(id);
        // Its failure is reported below, once the branch is whole.
        showing.catch(() => undefined);
        await delay(HEAD_START_MS);
      }
      await finishCopying();
    });
    await (showing ?? show?.(id));
  }

  await fetchContents(from, files, path.flatMap(blobsOf));
  // The source stays open after the page has left it, since the copy reads its patches.
  await withHandle(services.sessions.open(source.id), () => withHandle(services.sessions.open(id), copyInto));
  return id;
}

async function shareBlobs(
  { workspace }: Session,
  branch: string,
  files: FileState[],
  path: readonly ConversationEvent[],
): Promise<void> {
  const { blobs } = workspace.volume.store;
  const hashes = new Set(path.flatMap(blobsOf));
  // The branch reads these from its own files or the project's, where most are patches.
  for (const { id } of files)
    for (const { hash } of workspace.revisions(id))
      if (hashes.delete(hash)) blobs.share(conversationDoc(branch), hash);
  for (const hash of hashes) await blobs.keep(conversationDoc(branch), hash);
}

function copyConversation(source: Session, session: Session, plan: Required<BranchPlan>): void {
  const { conversation, workspace } = session;
  const meta = source.conversation.meta.value;
  conversation.doc.transact(() => {
    conversation.insert(plan.path);
    conversation.meta.update({
      ...configOf(configAt(plan.path) ?? meta),
      createdAt: Date.now(),
      readAt: conversation.nextTime(),
      title: `${source.conversation.title} (branch)`,
      origin: source.id,
      project: meta.project,
      tags: meta.tags,
      ...plan.meta,
      canvas: canvasAt(plan.path),
      canvases: meta.canvases?.filter((file) => workspace.get(file)),
    });
  });
  plan.finish(session);
}

function filesOnPath(volume: Volume, path: readonly ConversationEvent[]): FileState[] {
  const isListed = path.some((event) => event.kind === 'context' && event.files);
  return [...(isListed ? [] : openedFiles(volume)), ...filesAt(path).values()];
}

/** The path to copy and the features' own `meta` fields, once each feature has had its say. */
async function carriedOver(
  services: Services,
  source: Session,
  upTo: string | null,
): Promise<Required<BranchPlan>> {
  let path: readonly ConversationEvent[] = source.conversation.tree.pathTo(upTo);
  const meta: ConversationMeta = {};
  const plans: (BranchPlan | undefined)[] = [];
  for (const feature of await services.features()) {
    const own = feature.onBranch?.(source, path);
    path = own?.path ?? path;
    Object.assign(meta, own?.meta);
    plans.push(own);
  }
  return { path, meta, finish: (branch) => plans.forEach((plan) => plan?.finish?.(branch)) };
}

/** Tells the user which files a branch from this event cannot have as they stood. Empty if it has them all. */
export function missingAt({ conversation, workspace: { volume } }: Session, upTo: string | null): string {
  const { revisions } = volume.table.index.value;
  const files = [...filesAt(conversation.tree.pathTo(upTo)).values()].filter(
    (file) => !isShared(volume, file),
  );
  const emptied = files.filter(({ id }) => !revisions.has(id));
  const pruned = files.filter(({ id, hash }) =>
    revisions.get(id)?.every((revision) => revision.hash !== hash),
  );
  const sentences = [
    emptied.length > 0 && `This branch lacks ${namesOf(emptied)}, since Deleted files was emptied.`,
    pruned.length > 0 &&
      `This branch has a later revision of ${namesOf(pruned)}, since the old ones were pruned.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function namesOf(files: FileState[]): string {
  const names = files.slice(0, MOST_NAMED).map(({ path }) => path);
  if (files.length > MOST_NAMED) names.push(`${files.length - MOST_NAMED} more`);
  return new Intl.ListFormat('en').format(names);
}

function isShared({ table }: Volume, { id, path }: FileState): boolean {
  return path.startsWith(PROJECT_FOLDER) && !table.records.get(id);
}

/** Those that were made of a text which the copy has had. */
function copyOffers(from: Volume, to: Volume): void {
  for (const offer of from.table.proposals.value) {
    const revisions = to.table.index.value.revisions.get(offer.file);
    if (!offer.places || !revisions?.some(({ hash }) => hash === offer.base)) continue;
    for (const hash of [offer.hash, offer.base]) to.store.blobs.share(workspaceDoc(to.id), hash);
    to.table.proposals.put(offer);
  }
}

/** The blobs that an event needs in order to be shown or sent. */
function blobsOf(event: ConversationEvent): string[] {
  if (event.kind === 'user') {
    const { attachments = [], target } = event;
    return [...attachments.map(({ image }) => image), target].flatMap((content) => content?.hash ?? []);
  }
  if (event.kind === 'context') return event.seen?.flatMap(({ hash }) => hash ?? []) ?? [];
  if (event.kind !== 'tool-result') return [];
  const { images = [], seen = [], changes = [] } = event;
  return [
    ...[...images, ...seen, ...changes].map(({ hash }) => hash),
    ...changes.map(({ before }) => before),
  ].filter((hash) => hash !== null);
}
