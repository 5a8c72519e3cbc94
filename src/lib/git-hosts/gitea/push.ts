/**
 * Makes commits. Gitea's API takes no parent: it commits on top of a branch as that is at the moment, and never forces.
 * So a new branch is first made at the parent, and any other is checked just before.
 */
import { toBase64 } from '$lib/base/bytes';
import { isAbort } from '$lib/base/errors';
import { MODES, type Commit } from '$lib/domain/checkout';
import { BranchConflict, inDoubt, PushStopped, type NewCommit } from '../host';
import { encodePath, HostError, NoAnswer, type Answer } from '../http';
import { blobId } from '../object-id';
import { commitsOnlyIn, findCommit, madeCommitSchema, type CommitWithParents } from './commits';
import { exactPatch } from './exact-patch';
import { listTree } from './read';
import type { RepositoryApi } from './repository-api';

const WAY_OUT = 'Choose Download patch, and push it with Git.';

export async function push(stoppable: RepositoryApi, wanted: NewCommit): Promise<Commit> {
  const { parent, branch, message, files } = wanted;
  const [path, body] = parent
    ? ['/diffpatch', { branch, message, content: await exactPatch(files) }]
    : ['/contents', { new_branch: branch, message, files: firstFiles(wanted) }];
  await checkBranch(stoppable, wanted);

  // A request that is stopped may still take effect, so from here each is seen through.
  const api = stoppable.finishingRequests();
  if (wanted.newBranch && parent) await makeBranch(api, branch, parent);
  let made: CommitWithParents;
  try {
    made = api.read(accepted(await api.send(path, { body })), madeCommitSchema);
  } catch (error) {
    // The rate limit has turned the commit away, and would do the same to the removal of a new branch.
    if (isAbort(error)) throw wanted.newBranch && parent ? new PushStopped(branch, 'unused-branch') : error;
    made = await recover(api, wanted, error).catch(inDoubt(branch));
  }
  if (made.parents[0] === parent) return made.commit;
  // The base stays where it was, so an update would not read a new branch.
  const advice =
    wanted.newBranch && parent ? `Open the repository at ${branch}` : 'Choose Update from branch';
  throw new Error(
    `Someone else pushed to ${branch} at the same moment, and Gitea put your commit on top of theirs. Nothing was overwritten. ${advice} to see both.`,
  );
}

/** A patch needs a commit to apply to, and the request that serves instead takes no modes. */
function firstFiles({ files }: NewCommit): object[] {
  const executable = files.find(({ after }) => after?.mode === MODES.executable);
  if (executable)
    throw new Error(
      `Gitea cannot make ${executable.path} executable in a repository’s first commit. ${WAY_OUT}`,
    );
  // Gitea would replace a file with an LFS pointer if the attributes that ask for it came first.
  const isAttributes = (path: string): number => Number(/(^|\/)\.gitattributes$/.test(path));
  return files
    .toSorted((a, b) => isAttributes(a.path) - isAttributes(b.path))
    .flatMap(({ path, after }) =>
      after ? { operation: 'create', path, content: toBase64(after.content) } : [],
    );
}

async function checkBranch(api: RepositoryApi, { parent, branch, newBranch }: NewCommit): Promise<void> {
  const [head, { empty, default_branch }] = await Promise.all([api.headOf(branch), api.details()]);
  if (newBranch && head) throw new BranchConflict(branch, 'exists');
  if (!parent && !empty) throw new BranchConflict(default_branch, 'moved');
  if (newBranch || head === parent) return;
  if (head) throw new BranchConflict(branch, 'moved');
  throw new Error(`${branch} has been deleted, so nothing was pushed. Commit to a new branch.`);
}

async function makeBranch(api: RepositoryApi, branch: string, parent: string): Promise<void> {
  if (!(await findCommit(api, parent)))
    throw new Error(`${api.name} no longer has the commit that these changes start from. ${WAY_OUT}`);
  try {
    const answer = await api.send('/branches', { body: { new_branch_name: branch, old_ref_name: parent } });
    if (answer.status === 422) throw new Error(`“${branch}” is not a name that Git allows for a branch.`);
    if (answer.status === 409) {
      if (await api.headOf(branch)) throw new BranchConflict(branch, 'exists');
      throw new Error(`${branch} clashes with the name of a tag or of another branch. Choose another name.`);
    }
    api.http.accept(accepted(answer), api.name);
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    const head = await api.headOf(branch).catch(inDoubt(branch));
    if (head !== parent) throw unexplained(`make ${branch}`, error);
  }
}

/** Puts the refusals of a write that Gitea words badly into plain words. */
export function accepted(answer: Answer): Answer {
  const { status, reason } = answer;
  const refuse = (why: string): HostError => new HostError(`${why} ${WAY_OUT}`, status, reason);
  if (status === 403 && reason.includes('scope'))
    throw new HostError(
      'The token may only read. Save one that may write to repositories in Settings, under Gitea, or choose Download patch.',
      status,
      reason,
    );
  if (status === 413) throw refuse('The commit is larger than this server takes.');
  if (status === 423) throw refuse('The repository is archived.');
  return answer;
}

/** After a failure, gives the commit if it was made all the same. Otherwise it removes the new branch, and throws. */
async function recover(api: RepositoryApi, wanted: NewCommit, error: unknown): Promise<CommitWithParents> {
  const { branch, parent, newBranch } = wanted;
  const head = await api.headOf(branch).catch((cause: unknown) => {
    if (!(error instanceof NoAnswer) && !newBranch) throw error;
    if (isAbort(cause)) throw cause;
    throw new Error(`Gitea stopped answering. Look at ${branch} there to see whether the commit was made.`, {
      cause,
    });
  });
  if (head && head !== parent) {
    for (const each of await commitsOnlyIn(api, head, parent))
      if (await isWanted(api, each, wanted)) return each;
    throw new BranchConflict(branch, newBranch && parent ? 'exists' : 'moved');
  }
  if (head && newBranch) {
    const removal = await api
      .send(`/branches/${encodePath(branch)}`, { method: 'DELETE' })
      .catch((failure: unknown) => {
        if (isAbort(failure)) throw new PushStopped(branch, 'unused-branch');
      });
    if (!removal?.ok)
      throw new Error(
        `The commit failed, and Gitea did not remove the unused branch ${branch}. A rule may protect it. ${WAY_OUT}`,
        {
          cause: error,
        },
      );
  }
  throw error instanceof NoAnswer ? unexplained('make the commit', error) : error;
}

/** Gitea hides the reason of a push that fails. */
function unexplained(what: string, cause: unknown): Error {
  return new Error(
    `Gitea did not ${what}, and gave no reason. A rule may protect the branch. Try again, name another branch, or choose Download patch.`,
    { cause },
  );
}

async function isWanted(
  api: RepositoryApi,
  { commit }: CommitWithParents,
  wanted: NewCommit,
): Promise<boolean> {
  if (commit.message !== wanted.message.trim()) return false;
  const ids = new Map((await listTree(api, commit.sha, Infinity)).map(({ path, sha }) => [path, sha]));
  for (const { path, after } of wanted.files)
    if (ids.get(path) !== (after && (await blobId(after.content)))) return false;
  return true;
}
