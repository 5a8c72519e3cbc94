import { CHILD_ENDS, type ChildEvent } from '$lib/features/children/model';
import { GOAL_ENDS, verdictLine, type GoalEvent } from '$lib/features/goals/model';
import { receiptOf, STEP_WORDS, type TaskEvent } from '$lib/features/tasks/model';
import type { TranscriptPart, EventRow } from './rows';

const note = (text: string): TranscriptPart => ({ kind: 'note', text });
const plain = (text = ''): TranscriptPart => ({ kind: 'plain', text });

function files(label: string, paths: string[]): TranscriptPart {
  return note(paths.length > 0 ? `${label}: ${paths.join(', ')}` : '');
}

export function taskRow({ change }: TaskEvent): EventRow {
  const said = (...parts: TranscriptPart[]): EventRow => ({ speaker: 'Task', parts });
  const by = `@${change.by ?? 'user'}`;
  if (change.action === 'start') {
    const steps = change.steps.map((step, index) => `${index + 1}. ${step}`);
    return said(note(`Started by ${by}`), plain([change.goal, ...steps].join('\n')));
  }
  if (change.action === 'step')
    return said(note(`Step ${change.step} marked ${STEP_WORDS[change.status]} by ${by}`), plain(change.note));
  const paths = (change.artifacts ?? []).map(({ path }) => path);
  return said(note(receiptOf(change)), plain(change.reason), files('Artifacts', paths));
}

export function goalRow({ change }: GoalEvent): EventRow {
  const said = (...parts: TranscriptPart[]): EventRow => ({ speaker: 'Goal', parts });
  if (change.action === 'start') {
    const check = change.check ? `, checked by ${change.check.path}` : '';
    return said(note(`Started, with a round limit of ${change.maxRounds}${check}`), plain(change.objective));
  }
  if (change.action === 'verdict') {
    const output: TranscriptPart = {
      kind: 'detail',
      label: 'Output of the check',
      text: change.check?.output ?? '',
    };
    return said(note(verdictLine(change)), plain(change.missing), output);
  }
  return change.action === 'end'
    ? said(note(GOAL_ENDS[change.status]), plain(change.reason))
    : said(note('Resumed'));
}

export function childRow({ change }: ChildEvent): EventRow {
  const parts: TranscriptPart[] =
    change.action === 'launch'
      ? [note(`“${change.title}” was launched, with ${change.workspace} files`), plain(change.task)]
      : [
          note(`“${change.title}” ${CHILD_ENDS[change.status]}`),
          { kind: 'markdown', text: change.answer },
          files('Changed', change.files),
        ];
  return { speaker: 'Child conversation', parts };
}
