import type { TaskEvent } from '$lib/domain/events';
import { receiptOf, STEP_WORDS } from '$lib/domain/tasks';
import type { Part, Said } from './parts';

const note = (text: string): Part => ({ kind: 'note', text });
const plain = (text = ''): Part => ({ kind: 'plain', text });

function files(label: string, paths: string[]): Part {
  return note(paths.length > 0 ? `${label}: ${paths.join(', ')}` : '');
}

export function taskRow({ change }: TaskEvent): Said {
  const said = (...parts: Part[]): Said => ({ speaker: 'Task', parts });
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
