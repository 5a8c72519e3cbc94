import { note, plain, type EventRow, type TranscriptPart } from '$lib/export/rows';
import { GOAL_END_LABELS, verdictLine, type GoalEvent } from './model';

export function goalRow({ change }: GoalEvent): EventRow {
  const row = (...parts: TranscriptPart[]): EventRow => ({ speaker: 'Goal', parts });
  if (change.action === 'start') {
    const check = change.check ? `, checked by ${change.check.path}` : '';
    return row(note(`Started, with a round limit of ${change.maxRounds}${check}`), plain(change.objective));
  }
  if (change.action === 'verdict') {
    const output: TranscriptPart = {
      kind: 'detail',
      label: 'Output of the check',
      text: change.check?.output ?? '',
    };
    return row(note(verdictLine(change)), plain(change.missing), output);
  }
  return change.action === 'end'
    ? row(note(GOAL_END_LABELS[change.status]), plain(change.reason))
    : row(note('Resumed'));
}
