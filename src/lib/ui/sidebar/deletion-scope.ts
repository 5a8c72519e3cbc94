import { excerpt } from '$lib/base/text';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { formatCount } from '../kit/format';

type Rows = readonly ConversationRow[];

export function nameOf(rows: Rows): string {
  return rows.length === 1 && rows[0]
    ? `“${excerpt(rows[0].title, 60)}”`
    : formatCount(rows.length, 'conversation');
}

/** Sentences that say what deleting these conversations removes and what it keeps. `all` is every conversation. */
export function deletionScope(deleted: Rows, all: Rows, { withProject = false } = {}): string {
  const ids = new Set(deleted.map(({ id }) => id));
  const others = all.filter(({ id }) => !ids.has(id));
  const workspaces = new Set(deleted.map(({ workspace }) => workspace));
  const sharers = others.filter(({ workspace }) => workspaces.has(workspace));
  const shared = new Set(sharers.map(({ workspace }) => workspace));
  const own = others.filter(({ workspace }) => !workspaces.has(workspace));
  const children = own.filter(({ parent }) => ids.has(parent ?? ''));
  const branches = own.filter(({ origin }) => ids.has(origin ?? ''));
  const parents = new Set(deleted.map(({ parent }) => parent));

  const [its, it] = deleted.length === 1 ? ['Its', 'it'] : ['Their', 'them'];
  const allShared = shared.size === workspaces.size;
  const verb = (rows: Rows, word: string): string => (rows.length === 1 ? `${word}s` : word);
  const stays = (rows: Rows, kind: string): string | false =>
    rows.length > 0 &&
    `${rows.length === 1 ? `The ${kind} ${nameOf(rows)} stays, with its` : `${formatCount(rows.length, `${kind} conversation`)} stay, with their`} own messages and files.`;
  return [
    `${its} messages ${allShared ? '' : 'and files '}are deleted, and any run stops.`,
    sharers.length > 0 &&
      (allShared
        ? `${its} files stay, since ${nameOf(sharers)} ${verb(sharers, 'share')} them.`
        : `The files that ${nameOf(sharers)} ${verb(sharers, 'share')} with ${it} stay.`),
    stays(children, 'child'),
    stays(branches, 'branch'),
    others.some(({ id }) => parents.has(id)) && 'What a child has reported to its parent stays there.',
    !withProject && deleted.some(({ project }) => project !== undefined) && 'Project files stay.',
  ]
    .filter(Boolean)
    .join(' ');
}
