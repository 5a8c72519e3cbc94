/**
 * A checkout records where a workspace's files came from: a repository, a folder or a zip. The files as they are in its
 * last commit are the *base*, and changes are measured from that.
 */

export type HostKind = 'github' | 'gitea';

/** A repository on a host. */
export interface Remote {
  host: HostKind;
  /** The root of the host's API, without a final slash. */
  address: string;
  /** As owner/name. */
  repository: string;
}

export interface Ref {
  kind: 'branch' | 'tag' | 'commit';
  name: string;
}

/** Git's modes. */
export const MODES = { file: '100644', executable: '100755', link: '120000', submodule: '160000' } as const;

/**
 * Why a file of the base is not in the workspace. A `binary` or `large` one is downloaded when it is needed. `name` is a
 * path that a workspace cannot hold, `lfs` is a pointer to Git LFS, and `excluded` is what a folder or zip had but was not taken.
 */
export type Absence = 'binary' | 'large' | 'too-large' | 'lfs' | 'link' | 'submodule' | 'name' | 'excluded';

/** A file of the base. It has either `hash` or `absence`. */
export interface BaseFile {
  /** From the repository's root. An excluded folder ends in a slash. */
  path: string;
  mode: string;
  size: number;
  /** Git's id of the content. A folder or a zip has none. */
  sha?: string;
  /** The blob that holds the content. */
  hash?: string;
  absence?: Absence;
  /** Why it is `excluded`, for the user to read. */
  reason?: string;
  /** Where a link points, if that has been read. */
  target?: string;
}

export interface Commit {
  sha: string;
  message: string;
  author: { name: string; email: string };
  /** In ISO 8601, with the author's offset if the host gives it. */
  date: string;
}

/** One move of the base: the opening, a commit that was made here, or an update from the branch. */
export interface BaseMove {
  kind: 'open' | 'commit' | 'update';
  /** When the base moved. */
  time: number;
  /** A folder, a zip or an empty repository has none. */
  commit?: Commit;
  /** What the checkout is on from here. After a commit that is the branch which was pushed. */
  ref?: Ref;
  /** How the base differs from the one before. The opening lists nothing. */
  changes: BaseChange[];
  /** An update went to a commit that did not grow from the one before, as after a force-push. */
  diverged?: boolean;
}

/** Why an update could not join both sides of a file. The workspace's side stayed. */
export type Clash = 'lines' | 'whole' | 'deleted-here' | 'deleted-there';

export interface BaseChange {
  path: string;
  before?: BaseFile;
  after?: BaseFile;
  clash?: Clash;
  /** What the branch changed the file from, where that is not `before`. Null means that there was no file. */
  origin?: BaseFile | null;
}

export interface PullRequest {
  /** The branch that it offers. */
  branch: string;
  number: number;
  url: string;
}

/** It is stored as one value, so two devices that both move the base never leave a mixture. */
export interface Checkout {
  /** The repository as owner/name, or the name of the folder or zip. */
  name: string;
  remote?: Remote;
  /** Sorted by path. */
  files: BaseFile[];
  /** Oldest first. The first is the opening. */
  history: [BaseMove, ...BaseMove[]];
  pullRequest?: PullRequest;
  /** The `.gitignore` files of a folder or a zip, which stay out of the workspace as all dotfiles do. */
  gitignores?: { path: string; text: string }[];
}

/** An absent file that has since been downloaded. Its id is its path. */
export interface Download {
  id: string;
  sha: string;
  hash: string;
  /** The id of the file that had been written in its place before it was downloaded. */
  replacedBy?: string;
}

/** The last move, which says what commit and branch the base is at. */
export function headOf({ history }: Checkout): BaseMove {
  return history.at(-1) ?? history[0];
}

export function isDownloadable({ absence }: BaseFile): boolean {
  return absence === 'binary' || absence === 'large';
}

/** Whether this is the file at a repository's root that holds instructions for agents. */
export function isInstructionsFile(path: string): boolean {
  return path.toLowerCase() === 'agents.md';
}
