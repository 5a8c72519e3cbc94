import { joinBlocks, listPrefix, type Block } from '../text/blocks';
import { writeSpans, type Span } from '../text/spans';
import { child, children, type XmlElement } from '../xml';
import { writeDrawing } from './drawings';
import type { ListItem } from './numbering';
import type { Flow } from './pages';
import { RunReader, type Stretch } from './runs';
import { textBoxOf, type Story } from './story';
import { readTable } from './tables';
import { unwrapped } from './wrappers';

const MAX_DEPTH = 8;

/** Writes all the paragraphs and tables inside an element, such as a header or a footnote. */
export function writeContent(parent: XmlElement, story: Story): string {
  return joinBlocks(readBlocks(unwrapped(parent), story));
}

export function readBlocks(elements: XmlElement[], story: Story, inCell = false): Flow[] {
  /** The indents of the list items that the next one could be nested under. */
  let indents: number[] = [];

  /** Styles such as List Bullet 2 nest by their indent alone, at the first level of a list of their own. */
  function depthOf({ indent, level }: ListItem): number {
    indents = [...indents.filter((outer) => outer < indent).slice(0, MAX_DEPTH), indent];
    return Math.max(level, indents.length - 1);
  }

  function readParagraph(paragraph: XmlElement): Flow[] {
    const properties = child(paragraph, 'pPr');
    const styles = story.styles.paragraphChain(properties);
    const reader = new RunReader(story, styles, (drawing) =>
      writeDrawing(drawing, story.source, (content) => writeContent(content, textBoxOf(story))),
    );
    reader.read(paragraph);
    const spans = reader.stretches.flatMap((stretch) => stretch.spans);
    const item = takesNumber(properties, spans, story, styles)
      ? story.numbering.next(properties, styles)
      : undefined;
    const heading = inCell ? undefined : story.styles.headingLevel(properties);
    const marker = item && !(item.isBullet && (heading || spans.length === 0)) ? item.marker : '';
    if (heading) {
      indents = [];
      for (const span of spans) span.marks = { ...span.marks, bold: false, italic: false, underline: false };
      const prefix = `${'#'.repeat(heading)} ${marker && `${marker} `}`;
      return flowsOf(reader.stretches, (text) => ({
        markdown: text || marker ? prefix + text.replaceAll('\n', ' ') : '',
      }));
    }
    if (item && marker) {
      const prefix = listPrefix(depthOf(item), marker);
      const hanging = `\n${' '.repeat(prefix.length)}`;
      return flowsOf(reader.stretches, (text) => ({
        markdown: prefix + text.replaceAll('\n', hanging),
        listItem: true,
      }));
    }
    indents = [];
    return flowsOf(reader.stretches, (text) => ({ markdown: text.replace(/^#+ /, '\\$&') }));
  }

  return joinDropCaps(elements).flatMap((element): Flow[] => {
    const { name, attributes } = element;
    if (name === 'p') return readParagraph(element);
    if (name === 'tbl')
      return [readTable(element, (cell) => readBlocks(unwrapped(cell), story, true), inCell)];
    if (name === 'altChunk') return [{ markdown: story.source.media.omit('document') }];
    if (name === 'commentRangeStart') story.comments.beginRange(attributes.id);
    if (name === 'commentRangeEnd') story.comments.endRange(attributes.id);
    // Equations and tracked changes may also stand outside any paragraph.
    return /^(oMath|oMathPara|ins|del)$/.test(name)
      ? readParagraph({ ...element, name: 'p', children: [element] })
      : [];
  });
}

/** Word does not count a paragraph that is deleted or hidden, or that only holds a section break. */
function takesNumber(
  properties: XmlElement | undefined,
  spans: Span[],
  story: Story,
  styles: XmlElement[],
): boolean {
  const mark = child(properties, 'rPr');
  const gone = child(mark, 'del') ?? child(mark, 'moveFrom') ?? story.styles.runFormat(mark, styles).hidden;
  if (gone && spans.every(({ marks }) => /^(Deleted|Moved away|Hidden)/.test(marks.label ?? '')))
    return false;
  return spans.length > 0 || !child(properties, 'sectPr');
}

/** A paragraph and what is attached to it. `begin` writes its start, with any number or heading sign. */
function flowsOf(stretches: Stretch[], begin: (text: string) => Block): Flow[] {
  const attachedTo = ({ attached }: Stretch): Block[] => attached.map((markdown) => ({ markdown }));
  const lineBreak: Span = { text: '\n', marks: {} };
  const whole = begin(
    writeSpans(
      stretches.flatMap(({ after, spans }) => (after === 'explicit' ? [lineBreak, ...spans] : spans)),
    ),
  );
  const attached = stretches.flatMap(attachedTo);
  if (stretches.length === 1) return [whole, ...attached];
  const texts = stretches.map(({ spans }) => writeSpans(spans));
  const first = Math.max(texts.findIndex(Boolean), 0);
  const pieces = stretches.flatMap((stretch, index) => {
    const markdown = texts[index] ?? '';
    return [
      stretch.after ?? [],
      index === first ? begin(markdown) : { markdown },
      attachedTo(stretch),
    ].flat();
  });
  return [{ ...whole, pieces }, ...attached.map((block) => ({ ...block, pieces: [] }))];
}

/** A drop cap is stored as a paragraph of its own, before the rest of its word. */
export function joinDropCaps(elements: XmlElement[]): XmlElement[] {
  const isDropCap = (element: XmlElement | undefined): boolean =>
    (child(element, 'pPr', 'framePr')?.attributes.dropCap ?? 'none') !== 'none';
  const withoutFormat = (cap: XmlElement): XmlElement[] =>
    children(cap, 'r').map((run) => ({
      ...run,
      children: run.children.filter(({ name }) => name !== 'rPr'),
    }));
  const joins = (index: number): boolean =>
    isDropCap(elements[index]) && elements[index + 1]?.name === 'p' && !isDropCap(elements[index + 1]);
  return elements.flatMap((element, index) => {
    if (joins(index)) return [];
    const cap = joins(index - 1) ? elements[index - 1] : undefined;
    return cap ? { ...element, children: [...withoutFormat(cap), ...element.children] } : element;
  });
}
