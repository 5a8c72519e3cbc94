import { formatNumeral } from '$lib/workspace/formats/office/text/numerals';
import { numberIn } from './marks';
import type { Paragraph, Section, WordDocument } from './model';

/** A section's start, or the kind of page that has a header and footer of its own. */
type TemplateKind = 'start' | 'first' | 'even';

/**
 * Gives each page its printed number, and the header and footer that Word would. docx-preview draws those before the
 * text is broken into pages. So each section gets templates before it: empty pages that only hold its other headers.
 */
export class Sections {
  readonly #all: Section[];
  #current: Section = {};
  #templates: Partial<Record<TemplateKind, HTMLElement>> = {};
  #number = 0;

  /** Adds the templates to a document that has yet to be rendered. */
  constructor({ documentPart: { body }, settingsPart }: WordDocument) {
    const ends = (body.children as Paragraph[]).filter(({ sectionProps }) => sectionProps);
    this.#all = [...ends.map(({ sectionProps }) => sectionProps as Section), body.props];
    const settings = settingsPart?.settings ?? {};
    const templates = this.#all.map((section, index) => {
      inheritHeaders(section, this.#all[index - 1]);
      const kinds: TemplateKind[] = ['start'];
      if (section.titlePage) kinds.push('first');
      if (settings.evenAndOddHeaders) kinds.push('even');
      section.titlePage = false;
      const startsPage = index === 0 || !/^(continuous|nextColumn)$/.test(section.type ?? '');
      return startsPage ? kinds.map((kind) => template(section, index, kind)) : [];
    });
    settings.evenAndOddHeaders = false;

    const after = new Map<unknown, Paragraph[] | undefined>(
      ends.map((end, index) => [end, templates[index + 1]]),
    );
    body.children = [
      ...(templates[0] ?? []),
      ...body.children.flatMap((block) => [block, ...(after.get(block) ?? [])]),
    ];
  }

  /** Keeps one of the library's pages if it is a template, and says whether it was. */
  take(page: HTMLElement): boolean {
    const mark = page.querySelector('.template');
    if (!mark) return false;
    if (mark.matches('.start')) this.#begin(this.#all[numberIn(mark, 'section')] ?? {});
    else this.#templates[mark.matches('.first') ? 'first' : 'even'] = page;
    return true;
  }

  /** Counts a page. It has a template only if its header and footer are not the ordinary ones. */
  nextPage(): { template?: HTMLElement; printedNumber: string } {
    const { first, even } = this.#templates;
    this.#templates.first = undefined;
    this.#number++;
    return {
      template: first ?? (this.#number % 2 === 0 ? even : undefined),
      printedNumber: formatNumeral(this.#number, this.#current.pageNumber?.format ?? undefined),
    };
  }

  #begin(section: Section): void {
    // Word leaves a page empty before a section that has to start on the other side of the sheet.
    const skips = this.#number > 0 && section.type === (this.#number % 2 === 0 ? 'evenPage' : 'oddPage');
    this.#number = (section.pageNumber?.start ?? this.#number + (skips ? 2 : 1)) - 1;
    this.#current = section;
    this.#templates = {};
  }
}

/** A section keeps the headers and footers of the one before, unless it has its own. */
function inheritHeaders(section: Section, previous: Section | undefined): void {
  for (const key of ['headerRefs', 'footerRefs'] as const) {
    const refs = [...(section[key] ?? []), ...(previous?.[key] ?? [])];
    section[key] = refs.filter(({ type }, at) => refs.findIndex((ref) => ref.type === type) === at);
  }
}

function template(section: Section, index: number, kind: TemplateKind): Paragraph {
  const [headerRefs, footerRefs] = [section.headerRefs, section.footerRefs].map((refs = []) =>
    refs.filter(({ type }) => type === kind).map(({ id }) => ({ type: 'default', id })),
  );
  const pageBreak = { type: 'break', break: 'page' };
  return {
    type: 'paragraph',
    className: `template ${kind} section-${index}`,
    pageBreakBefore: true,
    sectionProps: { ...section, headerRefs, footerRefs },
    children: [{ type: 'run', children: [pageBreak] }],
  };
}
