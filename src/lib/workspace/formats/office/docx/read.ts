import type { Bytes } from '$lib/base/bytes';
import type { ExtractedDocument } from '../../document';
import { Media } from '../drawing/media';
import { loadSource } from '../drawing/source';
import { OfficePackage, targetOf } from '../package';
import { joinBlocks } from '../text/blocks';
import { child, children, descendants, integerOf, type XmlElement } from '../xml';
import { writeContent } from './body';
import { Comments } from './comments';
import { NoteLabels, type NoteKind, type NoteMarks } from './notes';
import { readLists } from './numbering';
import { paginate, readSections } from './sections';
import { storyOf, type Shared, type Story } from './story';
import { Styles } from './styles';

/** The length that Word records is an estimate. */
const LENGTH_TOLERANCE = 1.1;

/** Reads a Word document as Markdown. It has numbered pages only where the file's record of them is certain. */
export async function readDocx(bytes: Bytes): Promise<ExtractedDocument> {
  return (await readWordFile(await OfficePackage.open(bytes, 'docx'))).document;
}

/** The body of a document, and the way to its other flows of text. */
export interface Stories {
  body: Story;
  settings: XmlElement | undefined;
  /** The path of a part such as `footnotes`. */
  pathOf: (type: string) => string;
  load: (path: string, onEveryPage?: boolean) => Promise<Story | undefined>;
}

export async function openStories(file: OfficePackage): Promise<Stories> {
  const main = await file.requirePart(file.mainPath);
  if (main.root.name !== 'document') throw new Error('It is damaged, or is not a Word document.');
  const pathOf = (type: string): string => targetOf(main.relationships, type) ?? `word/${type}.xml`;
  const media = new Media(file);
  const settings = await file.xml(pathOf('settings'));
  const styles = new Styles(await file.xml(pathOf('styles')));
  const lists = readLists(await file.xml(pathOf('numbering')), styles);
  const shared: Shared = { styles, lists, notes: new NoteLabels(settings), comments: new Comments() };

  async function load(path: string, onEveryPage = false): Promise<Story | undefined> {
    const part = await file.part(path);
    return part && storyOf(shared, await loadSource(file, part, media), onEveryPage);
  }

  return { body: storyOf(shared, await loadSource(file, main, media)), settings, pathOf, load };
}

/** Also gives the marks of the notes, so that the viewer can show the same ones. */
export async function readWordFile(
  file: OfficePackage,
): Promise<{ document: ExtractedDocument; noteMarks: NoteMarks }> {
  const { body, settings, pathOf, load } = await openStories(file);
  const { media, root } = body.source;
  const comments = await load(pathOf('comments'));
  if (comments) {
    const threads = await file.xml(pathOf('commentsExtended'));
    body.comments.load(comments.source.root, threads, (comment) => writeContent(comment, comments));
  }
  const sections = await readSections(body, settings, async (path) => {
    const margin = await load(path, true);
    return margin ? writeContent(margin.source.root, margin) : '';
  });
  const footnotes = writeNotes('footnote', await load(pathOf('footnotes')));
  const endnotes = writeNotes('endnote', await load(pathOf('endnotes')));

  const pages = paginate(sections, await recordedPageCount(file, root));
  const texts = pages ?? [
    joinBlocks(sections.flatMap(({ header, flows, footer }) => [header, ...flows, footer])),
  ];
  const document = {
    pages: texts.map((text, index) => {
      const notes = takeReferred(footnotes, text);
      const rest =
        index === texts.length - 1
          ? [...footnotes.values(), ...endnotes.values(), ...body.comments.takeRest()]
          : [];
      const markdown = joinBlocks([text, ...notes, ...rest]);
      return pages ? { label: `Page ${index + 1}`, markdown } : { markdown };
    }),
    pictures: media.pictures,
    omissions: media.omissions,
  };
  return { document, noteMarks: body.notes.marks };
}

/** The Markdown of the notes that the text refers to, by the Markdown of their references. */
function writeNotes(kind: NoteKind, story: Story | undefined): Map<string, string> {
  const written = new Map<string, string>();
  if (!story) return written;
  const notes = new Map(children(story.source.root, kind).map((note) => [note.attributes.id, note]));
  for (const [id, label] of story.notes.labels[kind]) {
    const note = notes.get(id);
    if (note)
      written.set(`[^${label}]`, `[^${label}]: ${writeContent(note, story).replace(/\n(?!\n)/g, '\n    ')}`);
  }
  return written;
}

/** Removes and returns the notes that a page refers to. */
function takeReferred(notes: Map<string, string>, page: string): string[] {
  return Array.from(page.matchAll(/\[\^[^[\]]+\]/g), ([reference]) => {
    const note = notes.get(reference) ?? '';
    notes.delete(reference);
    return note;
  });
}

/** A program that adds text without laying out the pages leaves the statistics behind, and their count is then void. */
async function recordedPageCount(file: OfficePackage, document: XmlElement): Promise<number | undefined> {
  // The text is worth reading even if the statistics are damaged.
  const statistics = await file.xml('docProps/app.xml').catch(() => undefined);
  const recordedLength = integerOf(child(statistics, 'CharactersWithSpaces')?.text) ?? Infinity;
  const length = descendants(document, 't').reduce((sum, { text }) => sum + text.length, 0);
  return length > recordedLength * LENGTH_TOLERANCE ? undefined : integerOf(child(statistics, 'Pages')?.text);
}
