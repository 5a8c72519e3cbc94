import { type Paragraph, type Run, type Section, type WordDocument } from './model';

const pageBreak = (): Run => ({ type: 'run', children: [{ type: 'break', break: 'page' }] });

/** Makes docx-preview start sections on new pages, and give them the headers and footers that Word would. */
export function prepareSections({ documentPart: { body } }: WordDocument): void {
  const ends = (body.children as Paragraph[]).filter(({ sectionProps }) => sectionProps);
  const sections = [...ends.map(({ sectionProps }) => sectionProps as Section), body.props];
  const startsPage = sections.map(({ type }, index) => index === 0 || type !== 'continuous');

  sections.forEach((section, index) => inheritHeaders(section, sections[index - 1]));
  ends.forEach((paragraph, index) => startsPage[index + 1] && paragraph.children.push(pageBreak()));

  let index = 0;
  let isStart = true;
  body.children = body.children.flatMap((block) => {
    const hasTitlePage = isStart && startsPage[index] && sections[index]?.titlePage;
    isStart = block === ends[index];
    if (isStart) index++;
    return hasTitlePage ? [titlePage(), block] : [block];
  });
}

/** A section keeps the headers and footers of the one before, unless it has its own. */
function inheritHeaders(section: Section, previous: Section | undefined): void {
  for (const key of ['headerRefs', 'footerRefs'] as const) {
    // The first entry of a type is used. The last one stands for a first page with no header.
    const refs = [...(section[key] ?? []), ...(previous?.[key] ?? []), { type: 'first', id: '' }];
    section[key] = refs.filter(({ type }, at) => refs.findIndex((ref) => ref.type === type) === at);
  }
}

/**
 * An empty page on which the library draws the header and footer of a section's first page. The text then follows with
 * the ordinary ones, so that both kinds are there when it is broken into pages.
 */
function titlePage(): Paragraph {
  return { type: 'paragraph', className: 'title-page', children: [pageBreak()] };
}
