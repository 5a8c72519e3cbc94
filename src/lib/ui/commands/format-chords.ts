/** The shortcuts that work in a Markdown canvas, by the name of what they do. */
export const FORMAT_CHORDS = {
  Bold: 'Mod+B',
  Italic: 'Mod+I',
  Strikethrough: 'Mod+Shift+X',
  Code: 'Mod+E',
  Link: 'Mod+K',
  Paragraph: 'Mod+Alt+0',
  'Heading 1': 'Mod+Alt+1',
  'Heading 2': 'Mod+Alt+2',
  'Heading 3': 'Mod+Alt+3',
  'Numbered list': 'Mod+Shift+7',
  'Bulleted list': 'Mod+Shift+8',
  'Task list': 'Mod+Shift+9',
  Quote: 'Mod+Shift+B',
};
