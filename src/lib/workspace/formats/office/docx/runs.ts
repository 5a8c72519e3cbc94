import { addressOf } from '../drawing/source';
import { writeMath } from '../math/tex';
import { labelled } from '../text/blocks';
import type { Marks, Span } from '../text/spans';
import { shownText } from '../text/symbols';
import { child, isTrue, type XmlElement } from '../xml';
import type { PageBreak } from './pages';
import type { Story } from './story';
import { changeLabel, checkBoxOf, showsPrompt } from './wrappers';

/** A stretch of a paragraph that lies on one page. */
export interface Stretch {
  after?: PageBreak;
  spans: Span[];
  /** What is anchored in it and is written below it, such as comments, charts and text boxes. */
  attached: string[];
}

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);

/** Reads the content of one paragraph. */
export class RunReader {
  #stretch: Stretch = { spans: [], attached: [] };
  readonly stretches = [this.#stretch];
  /** A note whose mark is the next text. */
  #awaitingMark: XmlElement | undefined;

  constructor(
    private readonly story: Story,
    private readonly styles: XmlElement[],
    private readonly writeDrawing: (drawing: XmlElement) => string,
  ) {}

  read(parent: XmlElement | undefined, marks: Marks = {}): void {
    for (const element of parent?.children ?? []) this.element(element, marks);
  }

  protected element(element: XmlElement, marks: Marks): void {
    const { fields, comments, source } = this.story;
    const { id, anchor, instr = '' } = element.attributes;
    switch (element.name) {
      case 'r':
        return this.#run(element, marks);
      case 'hyperlink': {
        const address = addressOf(source, element);
        return this.read(element, { ...marks, link: address && anchor ? `${address}#${anchor}` : address });
      }
      case 'fldSimple':
        fields.begin();
        fields.instruct(instr);
        this.add(fields.separate(), marks);
        this.read(element, marks);
        return this.add(fields.end(), marks);
      case 'sdt': {
        const box = checkBoxOf(element);
        if (box) return this.add(box, marks);
        return this.read(
          child(element, 'sdtContent'),
          showsPrompt(element) ? { ...marks, label: 'Placeholder' } : marks,
        );
      }
      case 'oMath':
      case 'oMathPara':
        return this.add(writeMath(element), marks, true);
      case 'commentRangeStart':
        return comments.beginRange(id);
      case 'commentRangeEnd':
        return comments.endRange(id);
      case 'pPr':
        return;
      default:
        return this.read(element, { ...marks, label: changeLabel(element) ?? marks.label });
    }
  }

  #run(run: XmlElement, outer: Marks): void {
    const { styles, fields } = this.story;
    const format = styles.runFormat(child(run, 'rPr'), this.styles);
    const label = outer.label ?? (format.hidden ? 'Hidden' : undefined);
    for (const element of run.children) {
      const marks = { ...format.marks, label, link: outer.link ?? fields.link };
      if (element.name === 'fldChar') this.add(this.#fieldCharacter(element), marks);
      else if (element.name === 'instrText' || element.name === 'delInstrText') fields.instruct(element.text);
      else if (element.name === 'lastRenderedPageBreak') this.#breakPage('rendered');
      else if (fields.visible) this.content(element, marks, format.font);
    }
  }

  #fieldCharacter(element: XmlElement): string {
    const { fields } = this.story;
    const type = element.attributes.fldCharType;
    if (type === 'begin') fields.begin(child(element, 'ffData'));
    return type === 'separate' ? fields.separate() : type === 'end' ? fields.end() : '';
  }

  protected content(element: XmlElement, marks: Marks, font: string | undefined): void {
    const { name, attributes } = element;
    switch (name) {
      case 't':
      case 'delText':
        // Word shows a line break in the XML as a space, and a soft hyphen only at the end of a line.
        return this.#text(shownText(element.text.replaceAll('\n', ' ').replaceAll('\xad', ''), font), marks);
      case 'sym':
      case 'symEx':
        return this.#text(symbolOf(element), marks);
      case 'br':
        return attributes.type === 'page' ? this.#breakPage('explicit') : this.#text('\n', marks);
      case 'footnoteReference':
      case 'endnoteReference':
        if (isTrue(attributes.customMarkFollows)) this.#awaitingMark = element;
        else this.#note(element, marks);
        return;
      case 'commentReference':
        this.#stretch.attached.push(this.story.comments.take(attributes.id));
        return;
      case 'ruby':
        this.read(child(element, 'rubyBase'), marks);
        this.add('(', marks);
        this.read(child(element, 'rt'), marks);
        return this.add(')', marks);
      case 'drawing':
      case 'pict':
      case 'object':
      case 'contentPart':
        return this.#drawing(element, marks);
      default:
        return this.#text(CHARACTERS.get(name) ?? '', marks);
    }
  }

  #text(text: string, marks: Marks): void {
    if (text && this.#awaitingMark) return this.#note(this.#awaitingMark, marks, text);
    this.story.comments.gather(text);
    this.add(text, marks);
  }

  #note({ name, attributes }: XmlElement, marks: Marks, ownMark?: string): void {
    this.#awaitingMark = undefined;
    const kind = name === 'footnoteReference' ? 'footnote' : 'endnote';
    this.add(
      this.story.notes.refer(kind, attributes.id, ownMark),
      { ...marks, script: undefined, link: undefined },
      true,
    );
  }

  /** A picture or a short mark keeps its place in the sentence, and anything larger follows the paragraph. */
  #drawing(drawing: XmlElement, { label, link }: Marks): void {
    const markdown = this.writeDrawing(drawing);
    const inLine = !markdown.includes('\n') && /^(\[?!\[|\[Not shown)/.test(markdown);
    if (inLine) this.add(markdown, { label, link: markdown.startsWith('!') ? link : undefined }, true);
    else this.#stretch.attached.push(label ? labelled(label, markdown) : markdown);
  }

  protected add(text: string, marks: Marks, markup = false): void {
    if (text) this.#stretch.spans.push({ text, marks, markup });
  }

  #breakPage(kind: PageBreak): void {
    this.story.notes.beginPage();
    this.#stretch = { after: kind, spans: [], attached: [] };
    this.stretches.push(this.#stretch);
  }
}

function symbolOf({ attributes: { char = '', font } }: XmlElement): string {
  const code = Number.parseInt(char, 16);
  return code > 0 && code <= 0x10ffff ? shownText(String.fromCodePoint(code), font) : '';
}
