import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { Approval, RunState } from '$lib/domain/run';

/** The approvals that a conversation's children and grandchildren are waiting for. */
export function childApprovals(
  id: string,
  rows: readonly ConversationRow[],
  states: ReadonlyMap<string, RunState>,
): { child: ConversationRow; approval: Approval }[] {
  const childrenOf = (id: string): ConversationRow[] => rows.filter(({ parent }) => parent === id);
  return childrenOf(id)
    .flatMap((child) => [child, ...childrenOf(child.id)])
    .flatMap((child) => {
      const approval = states.get(child.id)?.approval;
      if (!approval) return [];
      return { child, approval: { ...approval, label: `${approval.label} in “${child.title}”` } };
    });
}
