import { fileList, note, plain, type EventRow, type TranscriptPart } from '$lib/export/rows';
import { CHILD_END_LABELS, type ChildEvent } from './model';

export function childRow({ change }: ChildEvent): EventRow {
  const parts: TranscriptPart[] =
    change.action === 'launch'
      ? [note(`“${change.title}” was launched, with ${change.workspace} files`), plain(change.task)]
      : [
          note(`“${change.title}” ${CHILD_END_LABELS[change.status]}`),
          { kind: 'markdown', text: change.answer },
          fileList('Changed', change.files),
        ];
  return { speaker: 'Child conversation', parts };
}
