import { fileList, note, plain, type EventRow, type TranscriptPart } from '$lib/export/rows';
import { endingLabel, STEP_STATUS_LABELS, type TaskEvent } from './model';

export function taskRow({ change }: TaskEvent): EventRow {
  const row = (...parts: TranscriptPart[]): EventRow => ({ speaker: 'Task', parts });
  const by = `@${change.by ?? 'user'}`;
  if (change.action === 'start') {
    const steps = change.steps.map((step, index) => `${index + 1}. ${step}`);
    return row(note(`Started by ${by}`), plain([change.goal, ...steps].join('\n')));
  }
  if (change.action === 'step')
    return row(
      note(`Step ${change.step} marked ${STEP_STATUS_LABELS[change.status]} by ${by}`),
      plain(change.note),
    );
  const paths = (change.artifacts ?? []).map(({ path }) => path);
  return row(note(endingLabel(change)), plain(change.reason), fileList('Artifacts', paths));
}
