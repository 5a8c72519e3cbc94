/** Parsed Markdown. Every string is plain text and every address is vetted, so renderers only escape. */

export interface Formula {
  kind: 'math';
  tex: string;
  display: boolean;
}

/** The last four occur only in the text of a document. */
export type Mark = 'strong' | 'em' | 'del' | 'sup' | 'sub' | 'u' | 'mark';

export type Inline =
  | { kind: 'text' | 'code'; text: string }
  | { kind: Mark; children: Inline[] }
  | { kind: 'link'; url: string; title?: string; children: Inline[] }
  | { kind: 'file-link'; path: string; page?: number; children: Inline[] }
  /** To the heading at this position among all those of the same text, counted from zero. */
  | { kind: 'heading-link'; heading: number; children: Inline[] }
  | { kind: 'footnote-link'; number: number }
  | { kind: 'file-image'; path: string; alt: string }
  | { kind: 'data-image'; url: string; alt: string }
  | { kind: 'break' }
  | Formula;

export interface CodeBlock {
  kind: 'code';
  code: string;
  /** The first word after the opening fence, or empty. */
  language: string;
  /** An `open` fence has not met its closing line. Indented code has `none`. */
  fence: 'open' | 'closed' | 'none';
}

export interface ListItem {
  /** Present on the items of a task list. */
  checked?: boolean;
  blocks: Block[];
}

export interface List {
  kind: 'list';
  /** The first number of an ordered list. */
  start?: number;
  items: ListItem[];
}

export type Row = Inline[][];

export interface Table {
  kind: 'table';
  align: ('left' | 'center' | 'right' | null)[];
  header: Row;
  rows: Row[];
}

export type Block =
  | { kind: 'paragraph'; children: Inline[] }
  | { kind: 'heading'; level: number; children: Inline[] }
  | { kind: 'quote'; blocks: Block[] }
  | { kind: 'footnote'; number: number; blocks: Block[] }
  /** Shown as typed: raw HTML, what is nested too deep, and a formula that is still arriving. */
  | { kind: 'source'; text: string }
  | { kind: 'rule' }
  | CodeBlock
  | List
  | Table
  | Formula;
