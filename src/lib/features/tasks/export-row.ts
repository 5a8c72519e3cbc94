import { fileList, note, plain, type EventRow, type TranscriptPart } from '$lib/export/rows';
import { receiptOf, STEP_WORDS, type TaskEvent } from './model';

export function taskRow({ change }: TaskEvent): EventRow {
  const row = (...parts: TranscriptPart[]): EventRow => ({ speaker: 'Task', parts });
  const by = `@${change.by ?? 'user'}`;
  if (change.action === 'start') {
    const steps = change.steps.map((step, index) => `${index + 1}. ${step}`);
    return row(note(`Started by ${by}`), plain([change.goal, ...steps].join('\n')));
  }
  if (change.action === 'step')
    return row(note(`Step ${change.step} marked ${STEP_WORDS[change.status]} by ${by}`), plain(change.note));
  const paths = (change.artifacts ?? []).map(({ path }) => path);
  return row(note(receiptOf(change)), plain(change.reason), fileList('Artifacts', paths));
}
