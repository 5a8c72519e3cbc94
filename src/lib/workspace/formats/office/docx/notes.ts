import { formatNumeral } from '../text/numerals';
import { child, integerOf, valueOf, type XmlElement } from '../xml';
import { numeralFormatOf } from './numbering';
import { nearest } from './styles';

export const NOTE_KINDS = ['footnote', 'endnote'] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];

/** The mark that Word shows for each note, by the note's id. It is empty where the author typed a mark as text. */
export type NoteMarks = Record<NoteKind, Map<string | undefined, string>>;

const DEFAULT_FORMATS = { footnote: 'decimal', endnote: 'lowerRoman' };

/** Gives each footnote and endnote the mark that Word shows, as the label of a Markdown footnote. */
export class NoteLabels {
  /** The labels by the notes' ids, in the order of their references. */
  readonly labels: Record<NoteKind, Map<string | undefined, string>> = {
    footnote: new Map(),
    endnote: new Map(),
  };
  readonly marks: NoteMarks = { footnote: new Map(), endnote: new Map() };
  readonly #counts = { footnote: 0, endnote: 0 };
  readonly #uses = new Map<string, number>();
  #section: XmlElement | undefined;

  constructor(private readonly settings: XmlElement | undefined) {}

  beginSection(section: XmlElement | undefined): void {
    this.#section = section;
    this.#restart('eachSect');
  }

  beginPage(): void {
    this.#restart('eachPage');
  }

  /** The Markdown of a reference. A note with a mark of the author's own takes no number. */
  refer(kind: NoteKind, id: string | undefined, ownMark = ''): string {
    if (!this.labels[kind].has(id)) {
      const own = ownMark.replace(/[\s[\]]/g, '');
      const automatic = own ? '' : this.#nextMark(kind);
      this.marks[kind].set(id, automatic);
      this.labels[kind].set(id, this.#unique(own || automatic));
    }
    return `[^${this.labels[kind].get(id)}]`;
  }

  #restart(when: 'eachSect' | 'eachPage'): void {
    for (const kind of NOTE_KINDS)
      if (nearest(this.#rules(kind), (rules) => valueOf(rules, 'numRestart')) === when)
        this.#counts[kind] = 0;
  }

  #rules(kind: NoteKind): (XmlElement | undefined)[] {
    return [child(this.#section, `${kind}Pr`), child(this.settings, `${kind}Pr`)];
  }

  #nextMark(kind: NoteKind): string {
    const rules = this.#rules(kind);
    const number =
      (nearest(rules, (each) => integerOf(valueOf(each, 'numStart'))) ?? 1) + this.#counts[kind]++;
    const mark = formatNumeral(number, nearest(rules, numeralFormatOf) ?? DEFAULT_FORMATS[kind]);
    return mark.replaceAll(' ', '') || String(number);
  }

  /** Marks repeat where the numbering starts again, but labels must not. */
  #unique(mark: string): string {
    const uses = (this.#uses.get(mark) ?? 0) + 1;
    this.#uses.set(mark, uses);
    return uses === 1 ? mark : `${mark}-${uses}`;
  }
}
