const SUPPORTED = 'Here git has status, diff, log, show and restore.';

/** The version of Git whose formats these are. */
export const VERSION = 'git version 2.39.0 (Easel)\n';

const TO_COMMIT = 'To commit and push, choose Commit. An agent calls propose_commit.';
const IN_FOLDER =
  'These files came from a folder or a zip, so there are no branches or commits. Download patch takes the changes back.';
/** The advice on these names a branch, a commit or a host. */
const NEED_REPOSITORY =
  'add stage commit push pull fetch merge rebase branch switch tag rev-parse rev-list describe reflog blame bisect shortlog config';

const USAGE = `usage: git [-C <path>] <command> [<args>]

   status    Show the files that differ from the base
   diff      Show how they differ
   log       Show the commits, from the base on
   show      Show a commit, or a file in one
   restore   Bring files back to how they are in the base
`;

const ADVICE: Record<string, string> = {
  'add stage': 'Nothing needs staging: Commit has a tick box for each file. An agent calls propose_commit.',
  'commit push': 'Choose Commit, which pushes to a new branch. An agent calls propose_commit.',
  'pull fetch merge rebase': 'Choose Update from branch. An agent asks the user to.',
  'clone init remote submodule worktree': 'Choose Open a repository.',
  'checkout reset revert':
    'To undo changes, use git restore <file>. For another branch, choose Open a repository.',
  'branch switch tag':
    'git status names the branch. Commit makes a new one, and Open a repository opens another.',
  'rev-parse rev-list describe reflog': 'git log --format=%H gives the commit, and git status the branch.',
  stash: 'git show HEAD:<file> gives a file as it was, and git restore <file> undoes its changes.',
  'format-patch archive bundle': 'Use git diff, or choose Download patch.',
  'apply am cherry-pick': 'Edit the files themselves.',
  'blame bisect shortlog': 'History begins at the base, so look at earlier commits on the repository’s host.',
  rm: 'Use rm.',
  mv: 'Use mv.',
  grep: 'Use grep -rn.',
  'ls-files ls-tree': 'Use find . -type f.',
  'cat-file': 'Use git show HEAD:<file>.',
  clean: 'git status lists the untracked files, and rm removes them.',
  'check-ignore': 'Use git status --ignored.',
  config: 'There is nothing to set up. A commit’s author is the owner of the token.',
};

export function usage(inFolder: boolean): string {
  return `${USAGE}\n${inFolder ? IN_FOLDER : TO_COMMIT}\n`;
}

/** What to do in place of a subcommand that there is not. */
export function adviceOn(name: string, inFolder: boolean): string {
  const advice =
    inFolder && NEED_REPOSITORY.split(' ').includes(name)
      ? IN_FOLDER
      : Object.entries(ADVICE).find(([names]) => names.split(' ').includes(name))?.[1];
  return [`git: '${name}' is not available in Easel.`, advice, SUPPORTED].filter(Boolean).join('\n');
}
