import * as z from 'zod';
import type { Bytes } from '$lib/base/bytes';
import type { Commit, PullRequest, Ref } from '$lib/domain/checkout';
import type {
  GitHost,
  HostAccess,
  HostOptions,
  NewCommit,
  NewPullRequest,
  RepositoryInfo,
  ResolvedRef,
  TreeEntry,
} from '../host';
import { encodePath, HostError } from '../http';
import { commitsOnlyIn, findCommit } from './commits';
import { accepted, push } from './push';
import { listTree, readFile, readFiles } from './read';
import { RepositoryApi } from './repository-api';

const tagSchema = z.object({ commit: z.object({ sha: z.string() }) });
const pullSchema = z.object({ number: z.number(), html_url: z.url({ protocol: /^https?$/ }) });

/** A repository on a Gitea server. */
export class Gitea implements GitHost {
  readonly #api: RepositoryApi;

  constructor(access: HostAccess, options?: HostOptions) {
    this.#api = new RepositoryApi(access, options);
  }

  async info(): Promise<RepositoryInfo> {
    const { default_branch, permissions, archived, mirror } = await this.#api.details();
    const userMay = permissions?.push === true && !archived && !mirror;
    // The permissions are the user's, not the token's. This request reads nothing, and only a token that may write gets through.
    const canPush =
      userMay && (await this.#api.send('/file-contents', { body: { files: [] } })).status !== 403;
    return { defaultBranch: default_branch, canPush };
  }

  async resolve(wanted?: string): Promise<ResolvedRef> {
    const api = this.#api;
    const { default_branch, empty, object_format_name = 'sha1' } = await api.details();
    if (object_format_name !== 'sha1')
      throw new Error(`${api.name} names its commits by SHA-256, which Easel cannot work with.`);
    const name = wanted ?? default_branch;
    const [kind, id] = await this.#find(name);
    const commit = id === undefined ? undefined : (await findCommit(api, id))?.commit;
    // Gitea also takes the start of a tag's id, and other names, for a commit.
    if (commit && (kind !== 'commit' || commit.sha.startsWith(name.toLowerCase())))
      return { ref: { kind, name: kind === 'commit' ? commit.sha : name }, commit };
    if (empty && name === default_branch) return { ref: { kind: 'branch', name } };
    throw new HostError(`${api.name} has no branch, tag or commit named ${name}.`, 404, '');
  }

  async isAncestor(commit: string, head: string): Promise<boolean> {
    if (!(await findCommit(this.#api, commit))) return false;
    return (await commitsOnlyIn(this.#api, commit, head)).length === 0;
  }

  tree(commit: string, limit: number): Promise<TreeEntry[]> {
    return listTree(this.#api, commit, limit);
  }

  readMany(commit: string, entries: TreeEntry[]): AsyncIterable<{ entry: TreeEntry; content: Bytes }[]> {
    return readFiles(this.#api, commit, entries);
  }

  read(commit: string, entry: TreeEntry): Promise<Bytes> {
    return readFile(this.#api, commit, entry);
  }

  commit(commit: NewCommit): Promise<Commit> {
    return push(this.#api, commit);
  }

  async openPullRequest({ branch, target, title, body }: NewPullRequest): Promise<PullRequest> {
    const api = this.#api;
    // This follows a repository that was renamed.
    await api.details();
    let answer = accepted(await api.send('/pulls', { body: { head: branch, base: target, title, body } }));
    // Looking one up by its branches may give an earlier one that is closed, but the refusal names the open one.
    const open = answer.status === 409 && /\bissue_id: (\d+)/.exec(answer.reason)?.[1];
    if (open) answer = await api.send(`/pulls/${open}`);
    const { number, html_url } = api.read(answer, pullSchema, `pull requests from ${branch} to ${target}`);
    return { branch, number, url: html_url };
  }

  async #find(name: string): Promise<[Ref['kind'], string | undefined]> {
    const head = await this.#api.headOf(name);
    if (head) return ['branch', head];
    const tag = await this.#api.find(`/tags/${encodePath(name)}`, tagSchema);
    if (tag) return ['tag', tag.commit.sha];
    return ['commit', /^[\da-f]{4,40}$/i.test(name) ? name : undefined];
  }
}
