/** What the user and the model are told of an update. */
import type { Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import type { BaseMove, Clash } from '$lib/domain/checkout';
import { kindOfChange } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';

/** A project's repository may have had many updates from other conversations. */
const LAST_UPDATES = 3;

const FOR_MODEL: Record<Clash, string> = {
  lines:
    'Both sides changed the same lines, and the workspace’s lines stayed until the user reviews the branch’s',
  whole: 'Both sides changed it, it could not be merged, and the workspace’s version stayed',
  'deleted-here': 'The branch changed it, but it stays deleted in the workspace',
  'deleted-there': 'The branch deleted it, but it had changes and stayed',
};

function headline({ commit, ref }: BaseMove): string {
  return `The user updated the files to commit ${commit?.sha} of the branch ${ref?.name}.`;
}

function describe(move: BaseMove, prefix: string): string {
  const files = listOf(move.changes.map((change) => `${prefix}${change.path} (${kindOfChange(change)})`));
  const clashes = Object.entries(FOR_MODEL).flatMap(([kind, explanation]) => {
    const paths = move.changes.flatMap(({ path, clash }) => (clash === kind ? prefix + path : []));
    return paths.length > 0 ? `${explanation}: ${listOf(paths)}.` : [];
  });
  return [headline(move), files && `From the branch: ${files}. Keep that work.`, ...clashes]
    .filter(Boolean)
    .join(' ');
}

export function updateNotice({ session, eventsInContext }: Run): Notice | undefined {
  const tree = workingTreeOf(session.workspace);
  const isTold = (move: BaseMove): boolean =>
    eventsInContext.some((event) => event.kind === 'context' && event.note.includes(headline(move)));
  const notes = (tree?.checkout.history ?? [])
    .filter(({ kind }) => kind === 'update')
    .slice(-LAST_UPDATES)
    .flatMap((move) => (isTold(move) ? [] : describe(move, tree?.prefix ?? '')));
  return notes.length > 0 ? { note: notes.join('\n') } : undefined;
}
