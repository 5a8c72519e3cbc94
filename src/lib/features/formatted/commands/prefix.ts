/** The marks at the start of a line. */

export type BlockStyle = 'paragraph' | `heading${number}` | 'bullet' | 'numbered' | 'task';

const PREFIX =
  /^((?:[ \t]*> ?)*)([ \t]*)((?:[-+*]|\d{1,9}[.)])(?:[ \t]+|$)(\[[ xX]\](?:[ \t]+|$))?)?(#{1,6}(?:[ \t]+|$))?/;

export interface Prefix {
  quote: string;
  indent: string;
  /** A bullet or number, with any checkbox and the spaces after. */
  item: string;
  box: string;
  heading: string;
  length: number;
  style: BlockStyle;
}

function styleOf(item: string, box: string, heading: string): BlockStyle {
  if (heading) return `heading${heading.trim().length}`;
  if (box) return 'task';
  if (!item) return 'paragraph';
  return /^\d/.test(item) ? 'numbered' : 'bullet';
}

export function prefixOf(line: string): Prefix {
  const [all = '', quote = '', indent = '', item = '', box = '', heading = ''] = PREFIX.exec(line) ?? [];
  return { quote, indent, item, box, heading, length: all.length, style: styleOf(item, box, heading) };
}
