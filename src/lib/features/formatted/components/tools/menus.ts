/** What the buttons and menus for Markdown offer. */
import type { StateCommand } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import Heading1 from '@lucide/svelte/icons/heading-1';
import Heading2 from '@lucide/svelte/icons/heading-2';
import Heading3 from '@lucide/svelte/icons/heading-3';
import Image from '@lucide/svelte/icons/image';
import Link from '@lucide/svelte/icons/link';
import List from '@lucide/svelte/icons/list';
import ListOrdered from '@lucide/svelte/icons/list-ordered';
import ListTodo from '@lucide/svelte/icons/list-todo';
import Minus from '@lucide/svelte/icons/minus';
import Pilcrow from '@lucide/svelte/icons/pilcrow';
import Sigma from '@lucide/svelte/icons/sigma';
import SquareCode from '@lucide/svelte/icons/square-code';
import Superscript from '@lucide/svelte/icons/superscript';
import Table from '@lucide/svelte/icons/table';
import TextQuote from '@lucide/svelte/icons/text-quote';
import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
import { FORMAT_CHORDS } from '$lib/ui/commands/format-chords';
import { chooseFiles } from '$lib/ui/files/choose';
import { idleUntil } from '$lib/ui/kit/actions';
import { MODIFIER } from '$lib/ui/kit/keys';
import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
import type { MenuAction, MenuItem } from '$lib/ui/kit/types';
import * as insert from '../../commands/insert';
import { FORMAT_COMMANDS } from '../../commands/by-name';
import { linkAddress, removeLink, setLink } from '../../commands/links';
import type { Prefix } from '../../commands/prefix';
import * as table from '../../tables/commands';
import type { Alignment } from '../../tables/model';
import LinkDialog from './LinkDialog.svelte';

const BLOCKS = [
  { label: 'Paragraph', style: 'paragraph', icon: Pilcrow },
  { label: 'Heading 1', style: 'heading1', icon: Heading1 },
  { label: 'Heading 2', style: 'heading2', icon: Heading2 },
  { label: 'Heading 3', style: 'heading3', icon: Heading3 },
  { label: 'Bulleted list', style: 'bullet', icon: List },
  { label: 'Numbered list', style: 'numbered', icon: ListOrdered },
  { label: 'Task list', style: 'task', icon: ListTodo },
] as const;

export function shortcutOf(name: keyof typeof FORMAT_CHORDS): string {
  return FORMAT_CHORDS[name].replace('Mod', MODIFIER).replaceAll('+', ' ');
}

/** Returns a function that runs a command and gives the focus back to the editor. */
function running(editor: EditorView, command: StateCommand): () => void {
  return () => {
    command(editor);
    editor.focus();
  };
}

export function styleName({ style }: Prefix): string {
  return BLOCKS.find((block) => block.style === style)?.label ?? `Heading ${style.at(-1)}`;
}

export function styleMenu(editor: EditorView, current: Prefix): MenuItem[] {
  const item = (label: keyof typeof FORMAT_COMMANDS): MenuAction => ({
    label,
    hint: matchMedia('(pointer: coarse)').matches ? undefined : shortcutOf(label),
    onselect: running(editor, FORMAT_COMMANDS[label]),
  });
  return [
    ...BLOCKS.map(({ label, style, icon }) => ({
      ...item(label),
      icon,
      radio: true,
      checked: style === current.style,
    })),
    { separator: true },
    { ...item('Quote'), icon: TextQuote, checked: current.quote !== '' },
  ];
}

export async function editLink(editor: EditorView): Promise<void> {
  const address = await showDialog(LinkDialog, { address: linkAddress(editor.state) });
  if (address !== undefined) (address ? setLink(address) : removeLink)(editor);
  // The editor cannot take the focus until the dialog has gone.
  requestAnimationFrame(() => editor.focus());
}

async function choosePictures(editor: EditorView, { workspace, file }: OpenFile): Promise<void> {
  const files = await idleUntil(chooseFiles({ accept: 'image/*' }));
  const { isPictureFile, linksToFiles } = await import('../../../clipboard/pictures');
  const other = files.find((each) => !isPictureFile(each));
  if (other) throw new Error(`${other.name} is not a picture that a document can show.`);
  const links = await linksToFiles({ workspace, path: file.path }, files);
  if (links.length) running(editor, insert.insertPicture(links.join(' ')))();
}

export function insertMenu(editor: EditorView, open: OpenFile): MenuItem[] {
  return [
    { label: 'Link', icon: Link, onselect: () => editLink(editor) },
    { label: 'Picture', icon: Image, onselect: () => choosePictures(editor, open) },
    { label: 'Table', icon: Table, onselect: running(editor, insert.insertTable) },
    { label: 'Footnote', icon: Superscript, onselect: running(editor, insert.insertFootnote) },
    { label: 'Formula', icon: Sigma, onselect: running(editor, insert.insertFormula) },
    { label: 'Code block', icon: SquareCode, onselect: running(editor, insert.insertCodeBlock) },
    { label: 'Divider', icon: Minus, onselect: running(editor, insert.insertRule) },
  ];
}

export function tableMenu(editor: EditorView, current: Alignment): MenuItem[] {
  const item = (label: string, command: StateCommand): MenuAction => ({
    label,
    onselect: running(editor, command),
  });
  return [
    item('Add row above', table.addRow('above')),
    item('Add row below', table.addRow('below')),
    item('Add column before', table.addColumn('before')),
    item('Add column after', table.addColumn('after')),
    { separator: true },
    ...(['left', 'center', 'right'] as const).map((side) => ({
      ...item(`Align ${side}`, table.alignColumn(side === current ? null : side)),
      radio: true,
      checked: side === current,
    })),
    { separator: true },
    item('Write above the table', table.leaveTable('above')),
    item('Write below the table', table.leaveTable('below')),
    { separator: true },
    item('Delete row', table.deleteRow),
    item('Delete column', table.deleteColumn),
    { ...item('Delete table', table.deleteTable), danger: true },
  ];
}
