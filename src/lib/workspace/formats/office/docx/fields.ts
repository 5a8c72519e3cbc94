import type { Media } from '../drawing/media';
import { shownText } from '../text/symbols';
import { child, children, flagOf, integerOf, valueOf, type XmlElement } from '../xml';

interface Field {
  instruction: string;
  /** The settings of a legacy form field. */
  form: XmlElement | undefined;
  inResult: boolean;
  /** Whether the field is out of sight, as part of another's instruction. */
  concealed: boolean;
  /** Whether other text stands in place of its stored result. */
  replaced: boolean;
  link: string | undefined;
}

/** A header stores these as they were on one of its pages, so the stored number is wrong for the others. */
const PAGE_FIELDS = new Map([
  ['PAGE', '{page}'],
  ['NUMPAGES', '{pages}'],
  ['SECTIONPAGES', '{pages}'],
]);

/**
 * Follows the fields of one story. A field is an instruction, such as `REF x` or `TOC`, and then the result that
 * Word last showed. Fields nest, and can span paragraphs.
 */
export class Fields {
  readonly #open: Field[] = [];

  constructor(
    private readonly media: Media,
    private readonly onEveryPage: boolean,
  ) {}

  /** Whether text at this point is seen. */
  get visible(): boolean {
    const field = this.#open.at(-1);
    return !field || !(field.concealed || field.replaced);
  }

  get link(): string | undefined {
    return this.#open.at(-1)?.link;
  }

  begin(form?: XmlElement): void {
    const concealed = !this.visible || this.#open.at(-1)?.inResult === false;
    this.#open.push({ instruction: '', form, inResult: false, concealed, replaced: false, link: this.link });
  }

  instruct(text: string): void {
    const field = this.#open.at(-1);
    if (field && !field.inResult) field.instruction += text;
  }

  /** Ends the instruction, and returns any text that is shown in place of the stored result. */
  separate(): string {
    const field = this.#open.at(-1);
    if (!field || field.inResult) return '';
    field.inResult = true;
    if (field.concealed) return '';
    const [name = '', ...words] = wordsOf(field.instruction);
    if (name.toUpperCase() === 'HYPERLINK') field.link = addressOf(words) ?? field.link;
    const text = this.#textOf(name.toUpperCase(), words, field.form);
    field.replaced = text !== undefined;
    return text ?? '';
  }

  /** Returns the text of a field that stores no result. */
  end(): string {
    const text = this.separate();
    this.#open.pop();
    return text;
  }

  #textOf(name: string, words: string[], form: XmlElement | undefined): string | undefined {
    const chosen = choiceIn(form);
    if (chosen !== undefined) return chosen;
    if (name === 'SYMBOL') return shownText(String.fromCharCode(Number(words[0])), optionOf(words, '\\f'));
    if (name === 'MACROBUTTON' || name === 'GOTOBUTTON') return words.slice(1).join(' ');
    if (name === 'EQ') return `[Equation field: ${words.join(' ')}]`;
    if (name === 'LISTNUM' || name.startsWith('AUTONUM')) return this.media.omit('number');
    return this.onEveryPage ? PAGE_FIELDS.get(name) : undefined;
  }
}

/** The state of a legacy check box or drop-down list, which is stored in the field's settings and not as text. */
export function choiceIn(form: XmlElement | undefined): string | undefined {
  const [box, list] = [child(form, 'checkBox'), child(form, 'ddList')];
  if (box) return (flagOf(box, 'checked') ?? flagOf(box, 'default')) ? '[x]' : '[ ]';
  const index = integerOf(valueOf(list, 'result') ?? valueOf(list, 'default')) ?? 0;
  return valueOf(children(list, 'listEntry')[index]);
}

function wordsOf(instruction: string): string[] {
  return Array.from(instruction.matchAll(/"([^"]*)"|[^\s"]+/g), ([word, quoted]) => quoted ?? word);
}

function optionOf(words: string[], option: string): string | undefined {
  return words.includes(option) ? words[words.indexOf(option) + 1] : undefined;
}

/** A link with only `\l` leads to a place in the same document, and has no address. */
function addressOf(words: string[]): string | undefined {
  const address = words.find(
    (word, index) => !/^\\[a-z*]$/.test(word) && !/^\\[lot*]$/.test(words[index - 1] ?? ''),
  );
  const fragment = optionOf(words, '\\l');
  return address ? address.replaceAll('\\\\', '\\') + (fragment ? `#${fragment}` : '') : undefined;
}
