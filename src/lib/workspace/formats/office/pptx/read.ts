import type { Bytes } from '$lib/base/bytes';
import type { ExtractedDocument, ExtractedPage } from '../../document';
import { Media } from '../drawing/media';
import type { Box } from '../drawing/reading-order';
import { loadSource, related, type Source } from '../drawing/source';
import { OfficePackage, targetOf, type Part } from '../package';
import { joinBlocks, labelled } from '../text/blocks';
import { child, children, descendants, integerOf, type XmlElement } from '../xml';
import { readAuthors, readComments } from './comments';
import { writeNotes, writeSlide, writeTemplate } from './slide';

/** Reads a presentation as one page of Markdown for each slide, in the order of the show. */
export async function readPptx(bytes: Bytes): Promise<ExtractedDocument> {
  const file = await OfficePackage.open(bytes, 'pptx');
  const presentation = await file.requirePart(file.mainPath);
  const { root } = presentation;
  if (root.name !== 'presentation') throw new Error('It is damaged, or is not a PowerPoint presentation.');
  const media = new Media(file);
  const authors = await readAuthors(file, presentation);
  const sections = sectionStarts(root);
  const templates = new Map<string | undefined, Source | undefined>();
  const given = new Set<XmlElement>();

  async function load(path: string | undefined): Promise<Source | undefined> {
    const part = await file.part(path);
    return part && loadSource(file, part, media);
  }

  /** Many slides share a layout or a master, so each is loaded once. */
  async function templateOf(part: Part | undefined, type: string): Promise<Source | undefined> {
    const path = part && targetOf(part.relationships, type);
    if (!templates.has(path)) templates.set(path, await load(path));
    return templates.get(path);
  }

  const pages: ExtractedPage[] = [];
  for (const entry of children(child(root, 'sldIdLst'), 'sldId')) {
    const label = `Slide ${pages.length + 1}`;
    const source = await load(related(presentation, entry)?.target);
    if (!source) throw new Error(`It is damaged: ${label.toLowerCase()} is missing.`);
    const layout = await templateOf(source, 'slideLayout');
    const master = await templateOf(layout, 'slideMaster');
    const notes = await load(targetOf(source.relationships, 'notesSlide'));
    const number = (integerOf(root.attributes.firstSlideNum) ?? 1) + pages.length;
    const slide = { source, layout, master, number, area: areaOf(root) };
    const markdown = joinBlocks([
      labelled('Section', sections.get(entry.attributes.id) ?? ''),
      writeSlide(slide),
      writeTemplate(slide, given),
      notes ? writeNotes(notes) : '',
      ...(await readComments(file, source, authors)),
    ]);
    pages.push({ label, markdown });
  }
  return { pages, pictures: media.pictures, omissions: media.omissions };
}

/** The name of each section, by the id of its first slide. */
function sectionStarts(presentation: XmlElement): Map<string | undefined, string | undefined> {
  const sections = descendants(presentation, 'section').filter((section) =>
    child(section, 'sldIdLst', 'sldId'),
  );
  return new Map(
    sections.map((section) => [child(section, 'sldIdLst', 'sldId')?.attributes.id, section.attributes.name]),
  );
}

function areaOf(presentation: XmlElement): Box | undefined {
  const { cx, cy } = child(presentation, 'sldSz')?.attributes ?? {};
  const [width, height] = [integerOf(cx), integerOf(cy)];
  return width && height ? { x: [0, width], y: [0, height] } : undefined;
}
