import type { StateCommand } from '@codemirror/state';
import { toggleBlock, toggleQuote } from './blocks';
import { toggleStyle } from './inline';

/** The commands that have a button or a menu item, by its label. */
export const FORMAT_COMMANDS = {
  Bold: toggleStyle('StrongEmphasis'),
  Italic: toggleStyle('Emphasis'),
  Strikethrough: toggleStyle('Strikethrough'),
  Code: toggleStyle('InlineCode'),
  Paragraph: toggleBlock('paragraph'),
  'Heading 1': toggleBlock('heading1'),
  'Heading 2': toggleBlock('heading2'),
  'Heading 3': toggleBlock('heading3'),
  'Bulleted list': toggleBlock('bullet'),
  'Numbered list': toggleBlock('numbered'),
  'Task list': toggleBlock('task'),
  Quote: toggleQuote,
} satisfies Record<string, StateCommand>;

export type FormatName = keyof typeof FORMAT_COMMANDS;
