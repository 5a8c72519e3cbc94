/**
 * Commits through the Git data API, which keeps modes and bytes exactly. The branch moves last, and is never forced.
 * If its answer is lost, this attempt or the user's next one finds the commit on the branch, and does not make another.
 */
import * as z from 'zod';
import { toBase64 } from '$lib/base/bytes';
import { isAbort } from '$lib/base/errors';
import { MODES } from '$lib/domain/checkout';
import { BranchConflict, inDoubt, type NewCommit } from '../host';
import { encodePath, HostError, NoAnswer } from '../http';
import { blobId } from '../object-id';
import {
  commitSchema,
  lacksPermission,
  pointerSchema,
  type GitCommit,
  type RepositoryApi,
} from './repository-api';
import { listTree } from './tree';
import { writeTree } from './write-tree';

const WORKFLOWS = '.github/workflows/';

export async function commit(api: RepositoryApi, wanted: NewCommit): Promise<GitCommit> {
  if (!api.access.token) throw new Error('A commit needs a token. Add one in Settings, under GitHub.');
  const { archived, permissions } = await api.details();
  if (archived) throw new Error(`${api.name} is archived, so it takes no commits.`);
  if (permissions?.push === false)
    throw new Error(`The token’s account may not push to ${api.name}. Download patch still works.`);
  try {
    return await (wanted.parent
      ? commitOn(api, wanted.parent, wanted)
      : firstCommit(api, wanted).catch(inDoubt(wanted.branch)));
  } catch (error) {
    throw error instanceof HostError ? explain(error, api.name, wanted) : error;
  }
}

async function commitOn(api: RepositoryApi, parent: string, wanted: NewCommit): Promise<GitCommit> {
  const { branch, newBranch, message, files } = wanted;
  const expected = newBranch ? undefined : parent;
  const buildTree = async (): Promise<string> => writeTree(api, (await api.commit(parent)).tree.sha, files);

  const head = await headOf(api, branch);
  if (head !== expected) {
    const there = head === undefined ? undefined : await api.commit(head);
    const isAlike =
      there?.parents.map(({ sha }) => sha).join() === parent && there.message.trim() === message.trim();
    if (isAlike && there.tree.sha === (await buildTree())) return there;
    throw conflict(wanted, head);
  }

  const made = await api.json('/git/commits', commitSchema, {
    body: { message, tree: await buildTree(), parents: [parent] },
  });
  const { sha } = made;
  try {
    await (newBranch
      ? api.json('/git/refs', pointerSchema, { body: { ref: `refs/heads/${branch}`, sha } })
      : api.json(`/git/refs/heads/${encodePath(branch)}`, pointerSchema, {
          method: 'PATCH',
          body: { sha, force: false },
        }));
  } catch (error) {
    if (!(error instanceof NoAnswer || error instanceof HostError)) return inDoubt(branch)(error);
    const now = await headOf(api, branch).catch((cause: unknown) => {
      if (isAbort(cause)) inDoubt(branch)(cause);
      if (!(error instanceof NoAnswer && cause instanceof NoAnswer)) throw error;
      throw new NoAnswer(
        'GitHub did not say whether the commit arrived. Try again: it will not be made twice.',
      );
    });
    if (now === expected) throw error;
    // Someone may already have pushed on top of it.
    if (now !== sha && !(now && (await api.isAncestor(sha, now).catch(inDoubt(branch)))))
      throw conflict(wanted, now);
  }
  return made;
}

/**
 * The Git data API refuses an empty repository, and the only call that takes one writes a single plain file. So one file
 * starts the history, and the others follow in a second commit.
 */
async function firstCommit(api: RepositoryApi, wanted: NewCommit): Promise<GitCommit> {
  const { branch, message, files } = wanted;
  const seed = files.find(({ after }) => after?.mode === MODES.file) ?? files[0];
  if (!seed?.after) throw new Error('There is nothing to commit.');
  const rest = files.filter((file) => file !== seed || file.after?.mode !== MODES.file);

  let root: GitCommit;
  const head = await api.ref(`heads/${branch}`);
  if (head === 'empty') {
    const body = {
      message: rest.length > 0 ? `Add ${seed.path}` : message,
      content: toBase64(seed.after.content),
      branch,
    };
    const request = { method: 'PUT', body } as const;
    root = (await api.json(`/contents/${encodePath(seed.path)}`, z.object({ commit: commitSchema }), request))
      .commit;
  } else {
    const found =
      head === 'missing'
        ? undefined
        : await seedCommit(api, head.sha, seed.path, await blobId(seed.after.content));
    if (!found || (rest.length === 0 && typeof head === 'object' && found.sha !== head.sha))
      throw new BranchConflict((await api.details()).default_branch, 'moved');
    root = found;
  }
  return rest.length > 0 ? commitOn(api, root.sha, { ...wanted, newBranch: false, files: rest }) : root;
}

/** The commit with which an earlier attempt started the history, if that is all that the branch began with. */
async function seedCommit(
  api: RepositoryApi,
  head: string,
  path: string,
  sha: string,
): Promise<GitCommit | undefined> {
  const root = await api.commit((await api.history(head, 2)).at(-1) ?? head);
  const entries = root.parents.length === 0 ? await listTree(api, root.sha, Infinity) : [];
  return entries.length === 1 && entries[0]?.path === path && entries[0].sha === sha ? root : undefined;
}

async function headOf(api: RepositoryApi, branch: string): Promise<string | undefined> {
  const head = await api.ref(`heads/${branch}`);
  return typeof head === 'object' ? head.sha : undefined;
}

function conflict({ branch, newBranch }: NewCommit, head: string | undefined): Error {
  if (head) return new BranchConflict(branch, newBranch ? 'exists' : 'moved');
  return new Error(`The branch ${branch} has been deleted, so nothing was pushed. Commit to a new branch.`);
}

/** GitHub answers a token that lacks a permission with a bare 403 or 404, whichever permission that is. */
function explain(error: HostError, repository: string, { branch, files }: NewCommit): Error {
  const { status, reason } = error;
  if (/protected branch|rule violation|through a pull request/i.test(reason))
    return new Error(
      `A rule of ${repository} protects ${branch}, so nothing was pushed. GitHub said: ${reason}`,
    );
  if (status === 422 && /^Reference update failed|not a valid ref name/i.test(reason))
    return new Error(
      `GitHub cannot make a branch named ${branch}. A name must be one that Git allows, and cannot be both a branch and a folder of branches.`,
    );
  if (!lacksPermission(error)) return error;
  const workflows = files.some(({ path }) => path.startsWith(WORKFLOWS))
    ? ` A change in ${WORKFLOWS} also needs write access to Workflows, or the workflow scope.`
    : '';
  return new Error(
    `GitHub did not let the token make this commit. It needs write access to the Contents of ${repository}, or the repo scope.${workflows}`,
  );
}
