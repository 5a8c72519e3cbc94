/**
 * Pushes a commit and moves the base. The host may take a commit whose answer never arrives, so each attempt is first
 * noted on this device, and the next one looks at the branch before it sends anything.
 */
import { isAbort, messageOf } from '$lib/base/errors';
import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { headOf, type BaseMove, type Checkout, type Commit } from '$lib/domain/checkout';
import { byPath } from '$lib/domain/paths';
import { BranchConflict, PushStopped, type GitHost, type NewCommit } from '$lib/git-hosts/host';
import { blobId } from '$lib/git-hosts/object-id';
import { readRedactor } from '$lib/store/device/secrets';
import type { DeviceSlot } from '$lib/store/device-slot';
import { pushAttemptKey, workspaceDoc } from '$lib/store/documents/document-ids';
import { putCheckout } from '$lib/store/documents/stored-checkout';
import { moveBase } from '$lib/workspace/checkout/checkout';
import type { Volume } from '$lib/workspace/revisions/volume';
import { faultInBranch, tipOf } from './branches';
import type { Candidate } from './candidates';
import { isEmptyRepository, ownBranchOf } from './checkout-state';
import { lfsObstacles } from './lfs/held-back';
import { withCheckout } from './lock';
import { mapFiles } from './map-files';

export interface CommitRequest {
  /** The commit that the files were compared with. */
  parent?: string;
  branch: string;
  message: string;
  files: Candidate[];
}

/** A push whose outcome is not known. It holds no content, but enough to know its commit again. */
interface Attempt {
  parent?: string;
  branch: string;
  /** One digest of the changes for each time that it was sent. */
  digests: string[];
}

type Changes = BaseMove['changes'];

export class BaseMoved extends Error {
  constructor() {
    super(
      'There has been another commit or an update since this was shown, so nothing was pushed. Check the changes again.',
    );
  }
}

/** What to tell the user once Stop has ended a push with this error. */
export function describeStopped(error: unknown): string {
  if (error instanceof PushStopped) return error.message;
  return isAbort(error) ? 'Stopped. This attempt pushed nothing.' : `The commit failed. ${messageOf(error)}`;
}

/** Gives the move of the base. If an earlier attempt turns out to have arrived, it is that one's, and nothing is sent. */
export function pushCommit(volume: Volume, host: GitHost, request: CommitRequest): Promise<BaseMove> {
  return withCheckout(volume, async (checkout) => {
    const { parent, branch, message, files } = request;
    if (headOf(checkout).commit?.sha !== parent) throw new BaseMoved();
    const arrived = await settle(volume, host, checkout);
    if (arrived) return arrived;
    await checkRequest(volume, host, checkout, request);

    const attempt = await attemptOf(volume).get();
    const earlier = attempt?.branch === branch ? attempt.digests : undefined;
    const tip = await tipOf(host, branch);
    if (!tip && branch === ownBranchOf(checkout))
      throw new Error(`${branch} has been deleted, so nothing was pushed. Name a new branch.`);
    // An earlier attempt may have got as far as making the branch.
    const isOwn = branch === ownBranchOf(checkout) || earlier !== undefined;
    if (tip && !(isOwn && tip.sha === parent))
      throw new BranchConflict(branch, branch === ownBranchOf(checkout) || !parent ? 'moved' : 'exists');

    const { changes, contents } = await readFiles(volume, checkout, files);
    await attemptOf(volume).set({ parent, branch, digests: [...(earlier ?? []), await digestOf(changes)] });
    let commit: Commit;
    try {
      commit = await host.commit({ parent, branch, newBranch: !tip, message, files: contents });
    } catch (error) {
      const move = await settle(volume, host, checkout).catch(() => undefined);
      if (move) return move;
      if (error instanceof BranchConflict && !earlier) await attemptOf(volume).delete();
      throw error;
    }
    return record(volume, checkout, branch, commit, changes);
  });
}

/** Looks into a push that was cut off. It gives the move of the base if the commit arrived, and otherwise the branch to try again. */
export function recoverPush(volume: Volume, host: GitHost): Promise<{ move?: BaseMove; branch?: string }> {
  return withCheckout(volume, async (checkout) => {
    const move = await settle(volume, host, checkout);
    return { move, branch: (await attemptOf(volume).get())?.branch };
  });
}

function attemptOf({ store, id }: Volume): DeviceSlot<Attempt> {
  return store.slot(pushAttemptKey(id));
}

async function checkRequest(
  volume: Volume,
  host: GitHost,
  checkout: Checkout,
  { branch, message, files }: CommitRequest,
): Promise<void> {
  if (files.length === 0) throw new Error('Tick at least one file.');
  if (!message.trim()) throw new Error('Write a message for the commit.');
  const blocked = files.find(({ obstacle }) => obstacle);
  if (blocked) throw new Error(`${blocked.path} cannot be committed. ${blocked.obstacle}.`);
  // The candidates went by the workspace's attributes, but a change to those may be unticked.
  const [inLfs] = await lfsObstacles({ checkout, volume, prefix: '' }, files);
  if (inLfs)
    throw new Error(`${inLfs[0]} cannot be committed without the change to .gitattributes. ${inLfs[1]}.`);
  if ((await readRedactor(volume.store)).text(message) !== message)
    throw new Error('The message holds a key that is stored in Easel. Take it out.');
  const { defaultBranch } = await host.info();
  const fault = faultInBranch(checkout, branch, defaultBranch);
  if (fault) throw new Error(fault);
  if (isEmptyRepository(checkout) && branch !== (headOf(checkout).ref?.name ?? defaultBranch))
    throw new Error('The first commit of an empty repository goes to its default branch.');
}

async function readFiles(
  { store }: Volume,
  checkout: Checkout,
  files: Candidate[],
): Promise<{ changes: Changes; contents: NewCommit['files'] }> {
  // History lists a downloaded file as absent, since a branch of the conversation may not have it.
  const base = new Map(checkout.files.map((file) => [file.path, file]));
  const read = await mapFiles(files, async ({ path, after }) => {
    const before = base.get(path);
    const entry = before && { path, mode: before.mode, size: before.size, sha: before.sha ?? '' };
    if (!after) return { change: { path, before }, sent: { path, before: entry } };
    const { hash, mode } = after;
    const content = await store.blobs.get(hash);
    const file = { path, mode, size: content.length, sha: await blobId(content), hash };
    return { change: { path, before, after: file }, sent: { path, before: entry, after: { content, mode } } };
  });
  return { changes: read.map(({ change }) => change), contents: read.map(({ sent }) => sent) };
}

function digestOf(changes: { path: string; after?: { sha?: string } }[]): Promise<string> {
  const lines = changes.map(({ path, after }) => `${after?.sha ?? 'deleted'} ${path}`);
  return sha256(encodeText(lines.sort().join('\0')));
}

/** Moves the base if the branch now holds exactly what an attempt sent. */
async function settle(volume: Volume, host: GitHost, checkout: Checkout): Promise<BaseMove | undefined> {
  const attempt = await attemptOf(volume).get();
  if (!attempt) return undefined;
  if (attempt.parent !== headOf(checkout).commit?.sha) return void (await attemptOf(volume).delete());
  const tip = await tipOf(host, attempt.branch);
  if (!tip || tip.sha === attempt.parent) return undefined;

  const entries = await host.tree(tip.sha, Infinity);
  const base = new Map(checkout.files.map((file) => [file.path, file]));
  const paths = new Set(entries.map(({ path }) => path));
  const written = entries.filter(({ path, sha }) => base.get(path)?.sha !== sha);
  const deleted = checkout.files.flatMap((before) =>
    paths.has(before.path) ? [] : { path: before.path, before },
  );
  const digest = await digestOf([...written.map((after) => ({ path: after.path, after })), ...deleted]);
  if (!attempt.digests.includes(digest)) return void (await attemptOf(volume).delete());

  const changes: Changes = [...deleted];
  for (const entry of written) {
    const hash = await volume.putBlob(await host.read(tip.sha, entry));
    changes.push({ path: entry.path, before: base.get(entry.path), after: { ...entry, hash } });
  }
  return record(volume, checkout, attempt.branch, tip, changes.sort(byPath));
}

async function record(
  volume: Volume,
  checkout: Checkout,
  branch: string,
  commit: Commit,
  changes: Changes,
): Promise<BaseMove> {
  const { store } = volume;
  const move: BaseMove = {
    kind: 'commit',
    time: Date.now(),
    commit,
    ref: { kind: 'branch', name: branch },
    changes,
  };
  await store.atomically(async () => {
    await mapFiles(changes, async ({ after }) => {
      if (after?.hash) await store.blobs.keep(workspaceDoc(volume.id), after.hash);
    });
    putCheckout(volume.table, moveBase(checkout, move));
  });
  // While storage is full the move is only in memory, and the attempt must outlast it.
  await store.flush();
  if (store.state.value.status !== 'failed') await attemptOf(volume).delete();
  return move;
}
