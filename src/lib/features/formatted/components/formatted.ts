import '$lib/markdown/prose.css';
import './formatted.css';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { FormattedFile } from '$lib/ui/canvas/editor/formatting';
import { definitions } from '../syntax/definitions';
import { markdown } from '../syntax/language';
import { cursors } from '../view/cursors';
import { formattedFile } from '../view/file';
import { widgets } from '../view/widgets';

/** All that an editor has while it shows Markdown formatted. The read-only view of a streaming file has it too. */
const EXTENSIONS: Extension = [
  markdown,
  definitions,
  cursors,
  widgets,
  EditorView.lineWrapping,
  EditorView.editorAttributes.of({ class: 'cm-formatted' }),
  EditorView.contentAttributes.of({
    class: 'markdown',
    spellcheck: 'true',
    autocorrect: 'on',
    autocapitalize: 'sentences',
  }),
];

export function formatted(file: FormattedFile): Extension {
  return [formattedFile.of(file), EXTENSIONS];
}
