/** Which branch a commit may go to, and what a new one is called. */
import { headOf, type Checkout, type Commit } from '$lib/domain/checkout';
import type { GitHost } from '$lib/git-hosts/host';
import { HostError } from '$lib/git-hosts/http';
import { isEmptyRepository, openedBranchOf, ownBranchOf } from './checkout-state';

const PREFIX = 'easel';
const MAX_SLUG_LENGTH = 40;
/** Gitea's limit. GitHub allows more. */
const MAX_NAME_LENGTH = 100;
const NUMBERED_NAMES = 3;

/** The rules of `git check-ref-format --branch`, and the names that hosts would take for something else. */
const FAULTS: [RegExp, string][] = [
  [/^$/, 'Give the branch a name.'],
  [/[\p{Cc} ]/u, 'A branch’s name cannot hold spaces.'],
  [/[~^:?*[\\]/, 'A branch’s name cannot hold any of ~ ^ : ? * [ \\'],
  [/\.\.|@\{|\/\//, 'A branch’s name cannot hold .. or // or @{'],
  [/^[-/]|[/.]$/, 'A branch’s name cannot start with - or /, or end with / or a dot.'],
  [/(^|\/)\.|\.lock(\/|$)/, 'No part of a branch’s name can start with a dot or end with .lock'],
  [/^(HEAD$|@$|refs\/|[\da-f]{40}$)/, 'Git gives this name another meaning.'],
];

/** What is wrong with a branch's name, if anything. */
export function faultInName(name: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return `A branch’s name can have at most ${MAX_NAME_LENGTH} characters.`;
  return FAULTS.find(([pattern]) => pattern.test(name))?.[1];
}

/** Why a commit may not go to this branch, as far as that is known without asking the host. */
export function faultInBranch(checkout: Checkout, name: string, defaultBranch: string): string | undefined {
  const isProtected = [openedBranchOf(checkout), defaultBranch].includes(name);
  if (isProtected && !isEmptyRepository(checkout))
    return `Easel never pushes to ${name}. Name a new branch, and then open a pull request.`;
  return faultInName(name);
}

/** The last commit of a branch, or undefined if the host has no such branch. */
export async function tipOf(host: GitHost, branch: string): Promise<Commit | undefined> {
  try {
    const { ref, commit } = await host.resolve(branch);
    return ref.kind === 'branch' ? commit : undefined;
  } catch (error) {
    if (error instanceof HostError && error.status === 404) return undefined;
    throw error;
  }
}

/**
 * Where the next commit goes unless the user says otherwise: the branch of the last one, or a free name made from a few
 * words about the change. A branch that has been deleted, as after its pull request was merged, is not made again.
 */
export async function suggestBranch(host: GitHost, checkout: Checkout, topic: string): Promise<string> {
  const { ref, commit } = headOf(checkout);
  if (!commit && ref) return ref.name;
  const own = ownBranchOf(checkout);
  if (own && (await tipOf(host, own))) return own;
  // Git cannot have both a branch and a folder of branches with one name.
  const name = PREFIX + ((await tipOf(host, PREFIX)) ? '-' : '/') + slugOf(topic);
  for (let number = 1; number <= NUMBERED_NAMES; number++) {
    const candidate = number === 1 ? name : `${name}-${number}`;
    if (candidate !== own && !(await tipOf(host, candidate))) return candidate;
  }
  return `${name}-${crypto.randomUUID().slice(0, 8)}`;
}

/** A name that `suggestBranch` made, for another topic. Whether it is free is not known. */
export function withTopic(suggested: string, topic: string): string {
  return suggested.slice(0, PREFIX.length + 1) + slugOf(topic);
}

function slugOf(topic: string): string {
  const plain = topic.normalize('NFKD').replace(/[\p{M}'’]/gu, '');
  const words = (plain.toLowerCase().match(/[a-z\d]+/g) ?? ['changes']).join('-');
  return words.length > MAX_SLUG_LENGTH ? words.slice(0, MAX_SLUG_LENGTH).replace(/-[^-]*$/, '') : words;
}
