/** The REST operations that the test server has, by their ids in GitHub's description. */
import type { BareRepository } from './bare-repository';

export interface Reply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Pull {
  number: number;
  head: string;
  base: string;
  title: string;
  body: string;
  state: 'open' | 'closed';
}

/** What a token may do. `classic` ones are refused with 404, and fine-grained ones with 403. */
export interface Grant {
  contents?: boolean;
  pulls?: boolean;
  workflows?: boolean;
  classic?: boolean;
  /** Its account may only read the repository. */
  reader?: boolean;
  /** It has not been authorised for the organisation's single sign-on. */
  needsSignOn?: boolean;
}

/** Tests may change any of it. */
export interface State {
  repository: BareRepository;
  /** The present name, and then earlier ones. */
  names: string[];
  isPublic: boolean;
  archived: boolean;
  tokens: Record<string, Grant>;
  protectedBranches: string[];
  pulls: Pull[];
  /** A recursive listing with more entries is cut short. */
  longestListing: number;
  /** A GraphQL query for more objects times out. */
  mostObjects: number;
}

interface Context {
  state: State;
  repository: BareRepository;
  grant?: Grant;
  parameters: Record<string, string | undefined>;
  /** It has been checked against the operation's schema. */
  body: never;
}

type TreeItem = { path: string; mode: string; sha?: string | null; content?: string };

export const refuse = (status: number, message: string, more?: object): Reply => ({
  status,
  body: { message, ...more },
});
export const NOT_FOUND = refuse(404, 'Not Found');
const EMPTY = refuse(409, 'Git Repository is empty.');
const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';
const ok = (body: unknown, status = 200): Reply => ({ status, body });

export function answerCall(operation: string, context: Context): Reply | undefined {
  const { grant, repository, state } = context;
  const needed = operation === 'pulls/create' ? 'pulls' : /\/(create|update)-/.test(operation) && 'contents';
  if (needed && !grant) return refuse(401, 'Requires authentication');
  if (needed && (!grant?.[needed] || grant.reader)) return denied(grant);
  if (needed && state.archived) return refuse(403, 'Repository was archived so is read-only.');
  if (/^git\/|list-commits/.test(operation) && repository.isEmpty) return EMPTY;
  return OPERATIONS[operation]?.(context);
}

const OPERATIONS: Record<string, (context: Context) => Reply> = {
  'repos/get': ({ state, repository, grant }) =>
    ok({
      full_name: state.names[0],
      html_url: pageOf(state),
      default_branch: repository.defaultBranch,
      private: !state.isPublic,
      archived: state.archived,
      ...(grant && { permissions: { admin: false, pull: true, push: !grant.reader } }),
    }),

  'repos/compare-commits': ({ repository, parameters: { base = '', head = '' } }) => {
    if (repository.ask('merge-base', '--end-of-options', base, head) === undefined) return NOT_FOUND;
    const [behind, ahead] = repository
      .git('rev-list', '--left-right', '--count', `${base}...${head}`)
      .split('\t');
    return ok({ behind_by: Number(behind), ahead_by: Number(ahead) });
  },

  'repos/list-commits': ({ repository, parameters: { sha = 'HEAD', per_page: count = '30' } }) => {
    const ids = repository.ask('rev-list', `--max-count=${count}`, '--end-of-options', `${sha}^{commit}`);
    return ids ? ok(ids.split('\n').map((id) => ({ sha: id }))) : NOT_FOUND;
  },

  'git/get-ref': ({ repository, parameters: { ref } }) => pointer(repository, `refs/${ref}`, 200),

  'git/get-tag': ({ repository, parameters: { tag_sha: sha = '' } }) => {
    const tag = repository.object(sha);
    if (tag?.type !== 'tag') return NOT_FOUND;
    const [, target, type] = /^object (\w+)\ntype (\w+)/.exec(tag.content.toString()) ?? [];
    return ok({ sha, object: { sha: target, type } });
  },

  'git/get-commit': ({ repository, parameters: { commit_sha: sha = '' } }) =>
    repository.object(sha)?.type === 'commit' ? ok(commitOf(repository, sha)) : NOT_FOUND,

  'git/get-tree': ({ state, repository, parameters: { tree_sha: id, recursive } }) => {
    const sha = repository.ask('rev-parse', '--verify', '--end-of-options', `${id}^{tree}`);
    const tree = sha ? repository.list(sha, ...(recursive ? ['-r', '-t'] : [])) : [];
    const length = recursive ? state.longestListing : Infinity;
    return tree.length > 0
      ? ok({ sha, tree: tree.slice(0, length), truncated: tree.length > length })
      : NOT_FOUND;
  },

  'git/get-blob': ({ repository, parameters: { file_sha: sha = '' } }) => {
    const blob = repository.object(sha);
    if (blob?.type !== 'blob') return NOT_FOUND;
    const content = blob.content.toString('base64').replace(/.{1,60}/g, '$&\n');
    return ok({ sha, size: blob.content.length, encoding: 'base64', content });
  },

  'git/create-blob': ({ repository, body }) => {
    const { content, encoding }: { content: string; encoding?: string } = body;
    const [sha] = repository.writeBlobs([encoding === 'base64' ? Buffer.from(content, 'base64') : content]);
    return ok({ sha }, 201);
  },

  'git/create-tree': ({ repository, grant, body }) => {
    const { base_tree: base, tree }: { base_tree?: string; tree: TreeItem[] } = body;
    // GitHub's calls on trees cannot find the empty one, though a commit may have it.
    if (base === EMPTY_TREE) return NOT_FOUND;
    if (base && repository.object(base)?.type !== 'tree')
      return refuse(422, 'base_tree is not a valid tree oid');
    if (tree.some(({ path }) => isWorkflow(path)) && !grant?.workflows) return denied(grant);
    const paths = new Set(base ? repository.list(base, '-r').map(({ path }) => path) : []);
    for (const { path, mode, sha, content } of tree) {
      if ((sha === undefined) === (content === undefined))
        return refuse(
          422,
          'Must supply either tree.sha or tree.content. Request will be rejected if both are present.',
        );
      if (sha && mode !== '160000' && !repository.object(sha))
        return refuse(422, `tree.sha ${sha} is not a valid blob`);
      if (sha === null && !paths.has(path)) return refuse(422, 'GitRPC::BadObjectState');
      if (/(^|\/)(\.git|\.{0,2})(\/|$)/i.test(path))
        return refuse(422, 'tree.path contains a malformed path component');
    }
    const written = repository.writeBlobs(tree.flatMap(({ content }) => content ?? []));
    const entries = tree.map((item) => ({
      ...item,
      sha: item.sha === undefined ? written.shift()! : item.sha,
    }));
    const sha = repository.writeTree(base, entries);
    if (sha === EMPTY_TREE) return NOT_FOUND;
    return ok({ sha, tree: repository.list(sha), truncated: false }, 201);
  },

  'git/create-commit': ({ repository, body }) => {
    const { message, tree, parents = [] }: { message: string; tree: string; parents?: string[] } = body;
    const sha = repository.ask('commit-tree', '-m', message, ...parents.flatMap((id) => ['-p', id]), tree);
    return sha ? ok(commitOf(repository, sha), 201) : refuse(422, 'Tree or parent SHA does not exist');
  },

  'git/create-ref': ({ state, repository, body }) => {
    const { ref, sha }: { ref: string; sha: string } = body;
    if (!ref.startsWith('refs/') || repository.ask('check-ref-format', ref) === undefined)
      return refuse(422, `${ref} is not a valid ref name.`);
    if (repository.ref(ref)) return refuse(422, 'Reference already exists');
    if (isProtected(state, ref))
      return refuse(
        422,
        'Repository rule violations found\n\nCannot create ref due to creations being restricted.',
      );
    if (repository.ask('update-ref', ref, sha) === undefined) return refuse(422, 'Reference update failed');
    return pointer(repository, ref, 201);
  },

  'git/update-ref': ({ state, repository, parameters, body }) => {
    const { sha, force }: { sha: string; force?: boolean } = body;
    const ref = `refs/${parameters.ref}`;
    if (!repository.ref(ref)) return refuse(422, 'Reference does not exist');
    if (!force && repository.ask('merge-base', '--is-ancestor', ref, sha) === undefined)
      return refuse(422, 'Update is not a fast forward');
    if (isProtected(state, ref)) return refuse(422, 'Changes must be made through a pull request.');
    repository.git('update-ref', ref, sha);
    return pointer(repository, ref, 200);
  },

  'repos/create-or-update-file-contents': ({ repository, grant, parameters: { path = '' }, body }) => {
    const {
      message,
      content,
      branch = repository.defaultBranch,
    }: { message: string; content: string; branch?: string } = body;
    if (isWorkflow(path) && !grant?.workflows) return denied(grant);
    if (!repository.isEmpty && !repository.ref(`refs/heads/${branch}`))
      return refuse(404, `Branch ${branch} not found`);
    if (repository.ask('cat-file', '-e', `refs/heads/${branch}:${path}`) !== undefined)
      return refuse(422, 'Invalid request.\n\n"sha" wasn\'t supplied.');
    const sha = repository.push({ [path]: Buffer.from(content, 'base64') }, { branch, message });
    return ok({ commit: commitOf(repository, sha) }, 201);
  },

  'pulls/list': ({ state, parameters: { head, base, state: wanted = 'open' } }) => {
    const owner = state.names[0]?.split('/')[0];
    const matches = (pull: Pull) =>
      [pull.state, 'all'].includes(wanted) &&
      (!base || pull.base === base) &&
      (!head || head === `${owner}:${pull.head}`);
    return ok(state.pulls.filter(matches).map((pull) => pullOf(state, pull)));
  },

  'pulls/create': ({ state, repository, body }) => {
    const given: { head: string; base: string; title?: string; body?: string } = body;
    const { base, title } = given;
    const head = given.head.replace(`${state.names[0]?.split('/')[0]}:`, '');
    const invalid = (error: object) =>
      refuse(422, 'Validation Failed', { errors: [{ resource: 'PullRequest', code: 'custom', ...error }] });
    if (!title) return invalid({ field: 'title', code: 'missing_field' });
    for (const [field, name] of Object.entries({ head, base }))
      if (!repository.ref(`refs/heads/${name}`)) return invalid({ field, code: 'invalid' });
    if (state.pulls.some((pull) => pull.state === 'open' && pull.head === head && pull.base === base))
      return invalid({ message: `A pull request already exists for ${given.head}.` });
    if (!repository.git('rev-list', `refs/heads/${base}..refs/heads/${head}`))
      return invalid({ message: `No commits between ${base} and ${head}` });
    const pull: Pull = {
      number: state.pulls.length + 1,
      head,
      base,
      title,
      body: given.body ?? '',
      state: 'open',
    };
    state.pulls.push(pull);
    return ok(pullOf(state, pull), 201);
  },
};

function denied(grant: Grant | undefined): Reply {
  return grant?.classic ? NOT_FOUND : refuse(403, 'Resource not accessible by personal access token');
}

function isWorkflow(path: string): boolean {
  return path.startsWith('.github/workflows/');
}

function isProtected({ protectedBranches }: State, ref: string): boolean {
  return protectedBranches.some((branch) => ref === `refs/heads/${branch}`);
}

function pageOf({ names }: State): string {
  return `https://github.test/${names[0]}`;
}

function pointer(repository: BareRepository, ref: string, status: number): Reply {
  const sha = repository.ref(ref);
  return sha ? ok({ ref, object: { sha, type: repository.git('cat-file', '-t', sha) } }, status) : NOT_FOUND;
}

function commitOf(repository: BareRepository, sha: string): object {
  const shown = repository.git('show', '--no-patch', '--format=%T%x00%P%x00%an%x00%ae%x00%at%x00%B', sha);
  const [tree, parents = '', name, email, seconds, message = ''] = shown.split('\0');
  const author = { name, email, date: new Date(Number(seconds) * 1000).toISOString().replace('.000', '') };
  const parentIds = parents.split(' ').filter(Boolean);
  return {
    sha,
    message: message.trimEnd(),
    author,
    committer: author,
    tree: { sha: tree },
    parents: parentIds.map((id) => ({ sha: id })),
  };
}

function pullOf(state: State, { number, head, base, title, body, state: isOpen }: Pull): object {
  return {
    number,
    title,
    body,
    state: isOpen,
    html_url: `${pageOf(state)}/pull/${number}`,
    head: { ref: head },
    base: { ref: base },
  };
}
