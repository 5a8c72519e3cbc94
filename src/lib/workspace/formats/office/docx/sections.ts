import { related } from '../drawing/source';
import { joinBlocks, labelled } from '../text/blocks';
import { formatNumeral } from '../text/numerals';
import { child, children, flagOf, integerOf, valueOf, type XmlElement } from '../xml';
import { readBlocks } from './body';
import { Pages, type Flow } from './pages';
import type { Story } from './story';
import { unwrapped } from './wrappers';

/** A run of pages with the same setup. It lists only the headers and footers that differ from those before it. */
export interface Section {
  properties: XmlElement | undefined;
  header: string;
  flows: Flow[];
  footer: string;
}

/** Writes the header or footer that is in a part. */
type ReadMargin = (path: string) => Promise<string>;

export async function readSections(
  story: Story,
  settings: XmlElement | undefined,
  readMargin: ReadMargin,
): Promise<Section[]> {
  /** The part for each kind of header and footer. A section that names none keeps that of the one before. */
  const paths = new Map<string, string | undefined>();
  const texts = new Map<string, string>();
  /** The last text that was given under each label. */
  const given = new Map<string, string>();

  async function marginOf(name: 'Header' | 'Footer', properties: XmlElement | undefined): Promise<string> {
    for (const reference of children(properties, `${name.toLowerCase()}Reference`))
      paths.set(name + (reference.attributes.type ?? 'default'), related(story.source, reference)?.target);
    const labels = {
      first: flagOf(properties, 'titlePg') && `${name} of the first page`,
      default: name,
      even: flagOf(settings, 'evenAndOddHeaders') && `${name} of even pages`,
    };
    const written: string[] = [];
    for (const [type, label] of Object.entries(labels)) {
      const path = paths.get(name + type);
      if (!label || !path) continue;
      const text = texts.get(path) ?? (await readMargin(path));
      texts.set(path, text);
      if (text !== given.get(label)) written.push(labelled(label, text));
      given.set(label, text);
    }
    return joinBlocks(written);
  }

  const sections: Section[] = [];
  for (const { properties, elements } of splitSections(child(story.source.root, 'body'))) {
    story.notes.beginSection(properties);
    if (!isContinuous(properties)) story.notes.beginPage();
    const header = await marginOf('Header', properties);
    const flows = readBlocks(elements, story);
    sections.push({ properties, header, flows, footer: await marginOf('Footer', properties) });
  }
  return sections;
}

function isContinuous(properties: XmlElement | undefined): boolean {
  return /^(continuous|nextColumn)$/.test(valueOf(properties, 'type') ?? '');
}

/** A section's properties come at its end: in its last paragraph, or for the last section in the body itself. */
function splitSections(body: XmlElement | undefined): { properties?: XmlElement; elements: XmlElement[] }[] {
  const sections = [];
  let elements: XmlElement[] = [];
  for (const element of unwrapped(body)) {
    elements.push(element);
    const properties = child(element, 'pPr', 'sectPr');
    if (!properties) continue;
    sections.push({ properties, elements });
    elements = [];
  }
  return [...sections, { properties: child(body, 'sectPr'), elements }];
}

/**
 * The Markdown of each page, if the pages are certain. A docx file has no fixed pages, but Word records where they
 * began and how many there were. It misses some, and other programs leave its records stale, so they count only
 * where the two agree.
 */
export function paginate(sections: Section[], recordedCount: number | undefined): string[] | undefined {
  if (!sections.some(({ flows }) => flows.some(({ pieces }) => pieces?.includes('rendered'))))
    return undefined;
  const pages = new Pages();
  /** The number that is printed on each page. A section can start it again, or show it in Roman numerals. */
  const printed: string[] = [];
  let number = 0;
  sections.forEach(({ properties, header, flows, footer }, index) => {
    const sharesPage = index > 0 && isContinuous(properties);
    if (index > 0 && !sharesPage) pages.addBreak('explicit');
    pages.addAside({ markdown: header });
    for (const flow of flows) pages.add(flow);
    pages.addAside({ markdown: footer });
    const { start, fmt } = child(properties, 'pgNumType')?.attributes ?? {};
    number = (integerOf(start) ?? (sharesPage ? number : number + 1)) - (sharesPage ? 0 : 1);
    while (printed.length < pages.all.length) printed.push(formatNumeral(++number, fmt));
  });
  if (pages.all.length !== recordedCount) return undefined;
  return pages.all.map((blocks, index) =>
    joinBlocks([
      printed[index] === String(index + 1) ? '' : labelled('Printed page number', printed[index] ?? ''),
      ...blocks,
    ]),
  );
}
