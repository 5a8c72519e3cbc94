/** What Easel asks of a host of Git repositories. A page cannot speak Git's own protocol, so each host's API serves instead. */
import type { Bytes } from '$lib/base/bytes';
import { isAbort } from '$lib/base/errors';
import type { Commit, PullRequest, Ref, Remote } from '$lib/domain/checkout';

export const GITHUB_API = 'https://api.github.com';

/** How to reach one repository. */
export interface HostAccess extends Remote {
  token?: string;
}

export interface HostOptions {
  /** Where an error says that a token goes, if not "in Settings". */
  tokenPlace?: string;
  signal?: AbortSignal;
  /** The signal ends only a wait for a rate limit, and a request is always seen through. */
  finishesRequests?: boolean;
  /** Gets the time until which a rate limit holds up the requests, and undefined when they go on. */
  onWait?(until: number | undefined): void;
}

export interface RepositoryInfo {
  defaultBranch: string;
  canPush: boolean;
}

export interface ResolvedRef {
  ref: Ref;
  /** A repository without commits has none. */
  commit?: Commit;
}

/** A file, link or submodule in a commit. */
export interface TreeEntry {
  path: string;
  mode: string;
  sha: string;
  size: number;
}

export interface NewCommit {
  /** The only parent. It is missing for a repository's first commit. */
  parent?: string;
  branch: string;
  /** A new branch must not exist yet. Any other must still be at `parent`. */
  newBranch: boolean;
  message: string;
  /** `before` is the file in the parent. Without `after`, the file is deleted. */
  files: { path: string; before?: TreeEntry; after?: { content: Bytes; mode: string } }[];
}

export interface NewPullRequest {
  branch: string;
  target: string;
  title: string;
  body: string;
}

/** One repository. Each method throws an error whose message is for the user. */
export interface GitHost {
  info(): Promise<RepositoryInfo>;
  /** Finds a branch, a tag or a commit, in that order. Without a name it finds the default branch. */
  resolve(name?: string): Promise<ResolvedRef>;
  /** Whether `head` is `commit` or grew from it. It did not if a branch has been rewritten since. */
  isAncestor(commit: string, head: string): Promise<boolean>;
  /** Lists the whole commit. It throws as soon as it knows that there are more than `limit` entries. */
  tree(commit: string, limit: number): Promise<TreeEntry[]>;
  /**
   * Reads files in batches, and checks each content against its `sha`. An entry that the host knows to be binary may
   * come without content.
   */
  readMany(commit: string, entries: TreeEntry[]): AsyncIterable<{ entry: TreeEntry; content?: Bytes }[]>;
  /** Reads one file of any kind, and checks it against its `sha`. */
  read(commit: string, entry: TreeEntry): Promise<Bytes>;
  /**
   * Never forces. It throws `BranchConflict` if the branch is not as `newBranch` and `parent` say. After Stop it throws
   * the signal's reason only if the repository is as it was, and otherwise `PushStopped`.
   */
  commit(commit: NewCommit): Promise<Commit>;
  /** Gives the open pull request of these branches if there is one already. */
  openPullRequest(request: NewPullRequest): Promise<PullRequest>;
}

export class BranchConflict extends Error {
  constructor(
    readonly branch: string,
    readonly reason: 'exists' | 'moved',
  ) {
    super(
      reason === 'exists'
        ? `There is already a branch named ${branch}. Choose another name.`
        : `${branch} has new commits, so nothing was pushed. Choose Update from branch first.`,
    );
  }
}

/** Stop came in the middle of a push. */
export class PushStopped extends Error {
  constructor(branch: string, left: 'unknown' | 'unused-branch') {
    super(
      left === 'unknown'
        ? `Stopped before the host said what reached ${branch}. Choose Commit again: it looks there first, and makes no commit twice.`
        : `Stopped. No commit was pushed, but the branch ${branch} has been made. Choose Commit again to use it.`,
    );
  }
}

/** A `catch` handler for a step at which the branch may already have changed. It turns Stop into `PushStopped`. */
export function inDoubt(branch: string): (error: unknown) => never {
  return (error) => {
    throw isAbort(error) ? new PushStopped(branch, 'unknown') : error;
  };
}
