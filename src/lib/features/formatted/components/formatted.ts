import '$lib/markdown/prose.css';
import './formatted.css';
import type { Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars } from '@codemirror/view';
import type { FormattedFile } from '$lib/ui/canvas/editor/formatting';
import { pendingStyles } from '../commands/pending';
import { keepMarksPaired } from '../commands/paired-marks';
import { definitions } from '../syntax/definitions';
import { markdown } from '../syntax/language';
import { tableEditing } from './table-view/editing';
import { clicks } from './view/clicks';
import { cursors } from './view/cursors';
import { formattedFile } from './view/file';
import { followOnClick } from './view/follow';
import { keys } from './view/keys';
import { onScreen } from './view/on-screen';
import { parseAhead } from './view/parse-ahead';
import { widgets } from './view/widgets';
import { figures } from './figures';

/** Control characters get a visible sign. Soft hyphens and the marks of direction belong in prose, and get none. */
const CONTROLS = /(?![\t\n\r])[\p{Cc}\u2028\u2029\u202d\u202e\ufff9-\ufffc]/gu;

/** All that an editor has while it shows Markdown formatted. The read-only view of a streaming file has it too. */
const EXTENSIONS: Extension = [
  markdown,
  tableEditing,
  definitions,
  cursors,
  parseAhead,
  widgets,
  figures,
  onScreen,
  keys,
  keepMarksPaired,
  pendingStyles,
  followOnClick,
  clicks,
  highlightSpecialChars({ specialChars: CONTROLS }),
  EditorView.perLineTextDirection.of(true),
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
