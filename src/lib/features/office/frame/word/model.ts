/** The parts of docx-preview's parsed document that the viewer reads or changes. The library gives no types for it. */

export interface WordNode {
  type: string;
  children?: WordNode[];
  /** It becomes the class of the element, which is how later steps find a node in the DOM. */
  className?: string;
  id?: string;
  text?: string;
  cssStyle?: Record<string, string>;
  /** The id of a picture's relationship. */
  src?: string;
}

export interface Run extends WordNode {
  /** A run with a part of a field's code in it. The library draws nothing of it. */
  fieldRun?: boolean;
  verticalAlign?: string;
  children: Content[];
}

export interface Content extends WordNode {
  charType?: string;
  break?: string;
  /** A symbol's code and font. */
  char?: number;
  font?: string;
}

export interface TabStop {
  /** In points, such as "36.00pt". */
  position: string;
  style: string;
  leader?: string;
}

interface ParagraphProperties {
  keepNext?: boolean;
  tabs?: TabStop[];
}

export interface Paragraph extends WordNode, ParagraphProperties {
  children: WordNode[];
  styleName?: string;
  pageBreakBefore?: boolean;
  /** The properties of the section that this paragraph ends. */
  sectionProps?: Section;
}

export interface Section {
  /** How the section starts. Without a type, it starts on a new page. */
  type?: string;
  titlePage?: boolean;
  pageNumber?: { start?: number | null; format?: string | null };
  headerRefs?: { type: string; id: string }[];
  footerRefs?: { type: string; id: string }[];
}

export interface Comment extends WordNode {
  author?: string;
}

interface Part {
  rels?: { id: string }[] | null;
}

export interface WordDocument {
  documentPart: Part & { body: WordNode & { children: WordNode[]; props: Section } };
  /** Headers and footers have a `rootElement`, and footnotes and endnotes have `notes`. */
  parts: (Part & { rootElement?: WordNode; notes?: WordNode[] })[];
  settingsPart?: { settings?: { evenAndOddHeaders?: boolean } };
  stylesPart?: { styles: { id: string; basedOn?: string; paragraphProps?: ParagraphProperties }[] };
  commentsPart?: { commentMap: Record<string, Comment | undefined> };
}

/** Every node under `root`, in document order. */
export function* walk(root: WordNode): Generator<WordNode> {
  for (const node of root.children ?? []) {
    yield node;
    yield* walk(node);
  }
}

export function addClass(node: WordNode, name: string): void {
  node.className = `${node.className ?? ''} ${name}`.trim();
}

export function textRun(className: string, text: string): Run {
  return { type: 'run', className, children: [{ type: 'text', text }] };
}

export function plainText(node: WordNode): string {
  const text = node.type === 'text' ? node.text : node.children?.map(plainText).join('');
  return (text ?? '') + (node.type === 'paragraph' ? '\n' : '');
}
