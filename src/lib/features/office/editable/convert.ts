import type { Bytes } from '$lib/base/bytes';
import { extensionOf } from '$lib/domain/paths';
import { webAddress } from '$lib/markdown/addresses';
import { Slugs } from '$lib/markdown/words';
import { NOTE_KINDS } from '$lib/workspace/formats/office/docx/notes';
import { openStories, type Stories } from '$lib/workspace/formats/office/docx/read';
import { Media } from '$lib/workspace/formats/office/drawing/media';
import { related } from '$lib/workspace/formats/office/drawing/source';
import { OfficePackage } from '$lib/workspace/formats/office/package';
import { child, children, descendants, type XmlElement } from '$lib/workspace/formats/office/xml';
import type { Targets } from './inline';
import { describeLosses } from './losses';
import { hanging, writeParts } from './markdown';
import { flattened, textOf, type Part } from './model';
import { readParts } from './parts';
import type { Reading } from './reading';
import { takeMarks, type Range } from './thread-marks';
import { Threads, type WordThread } from './threads';

export interface ConvertedDocument {
  markdown: string;
  /** The Markdown expects them in the folder that was named, beside its own file. */
  pictures: { name: string; bytes: Bytes }[];
  threads: (WordThread & Range)[];
  /** A sentence for each thing that was lost or changed. */
  losses: string[];
}

const inAddress = (text: string): string =>
  text.replace(/[\s()<>|\\`$*]/g, (sign) =>
    sign < '\x80' ? `%${sign.charCodeAt(0).toString(16).padStart(2, '0')}` : encodeURIComponent(sign),
  );

/** Turns a Word document into ordinary Markdown, for a person to edit. Every error's message names the cause. */
export async function convertDocx(bytes: Bytes, pictureFolder: string): Promise<ConvertedDocument> {
  const file = await OfficePackage.open(bytes, 'docx');
  const stories = await openStories(file);
  const { body, pathOf, load } = stories;
  const { media } = body.source;
  const reading: Reading = {
    story: body,
    losses: new Set(),
    threads: new Threads(),
    noteBookmarks: noteBookmarksIn(body.source.root),
  };
  const { threads, losses } = reading;

  const comments = await textReader(file, stories, pathOf('comments'));
  if (comments) threads.load(comments.root, await file.xml(pathOf('commentsExtended')), comments.textOf);
  const parts = readParts(child(body.source.root, 'body'), reading);

  const notes = new Map<string, Part[]>();
  for (const kind of NOTE_KINDS) {
    const story = await load(pathOf(`${kind}s`));
    const byId = new Map(children(story?.source.root, kind).map((note) => [note.attributes.id, note]));
    for (const [id, label] of body.notes.labels[kind])
      notes.set(`[^${label}]`, story ? readParts(byId.get(id), { ...reading, story }) : []);
  }

  const pictureName = (number: number): string =>
    `picture-${number}${extensionOf(media.pictures[number - 1] ?? '')
      .toLowerCase()
      .replace(/[^.\w]/g, '')}`;
  const [slugs, labels, shown] = [slugsOf(parts), new Map<string, number>(), new Set<number>()];
  const targets: Targets = {
    losses,
    link(link) {
      const address = link.startsWith('#') ? slugs.get(link.slice(1)) : webAddress(link);
      if (!address) losses.add('links');
      return address && inAddress(address);
    },
    picture(number) {
      shown.add(number);
      return inAddress(`${pictureFolder.replace(/[%#?:&]/g, encodeURIComponent)}/${pictureName(number)}`);
    },
    note: (mark) => String(labels.get(mark) ?? labels.set(mark, labels.size + 1).size),
  };
  const blocks = [writeParts(parts, targets)];
  for (const [mark, label] of labels)
    blocks.push(`[^${label}]: ${hanging(writeParts(notes.get(mark) ?? [], targets), 4)}`.trimEnd());
  const { text: markdown, ranges } = takeMarks(`${blocks.join('\n\n')}\n`);

  // A comment that nothing in the text refers to goes on the first word.
  const { 0: word = '', index: from = 0 } = /[\p{L}\p{N}]+/u.exec(markdown) ?? /\S+/.exec(markdown) ?? {};
  const placed = threads.all.map((thread, index) => ({
    ...thread,
    ...(ranges.get(index) ?? { from, to: from + word.length }),
  }));
  if (!word && placed.length > 0) losses.add('comments');
  const pictures = [];
  for (const number of shown) {
    const entry = file.entry(media.pictures[number - 1] ?? '');
    if (entry) pictures.push({ name: pictureName(number), bytes: await entry.bytes() });
  }
  return {
    markdown,
    pictures,
    threads: word ? placed : [],
    losses: describeLosses(losses, await marginsOf(file, stories), media.omissions),
  };
}

/** Reads a part for its words alone, so that nothing else in it counts as kept or lost. */
async function textReader(
  file: OfficePackage,
  { load }: Stories,
  path: string,
): Promise<{ root: XmlElement; textOf: (content: XmlElement) => string } | undefined> {
  const story = await load(path, true);
  if (!story) return undefined;
  story.source.media = new Media(file);
  const reading: Reading = { story, losses: new Set(), threads: new Threads(), noteBookmarks: new Map() };
  const wordsOf = (content: XmlElement): string =>
    flattened(readParts(content, reading))
      .map(({ kind, text }) =>
        kind === 'picture' ? `[${text || 'Picture'}]` : kind.endsWith('math') ? `$${text}$` : text,
      )
      .join('')
      .trim();
  return { root: story.source.root, textOf: wordsOf };
}

/** The texts of the headers and footers, but for those that only number the pages. */
async function marginsOf(file: OfficePackage, stories: Stories): Promise<string[]> {
  const { source } = stories.body;
  const references = ['headerReference', 'footerReference'].flatMap((name) => descendants(source.root, name));
  const texts: string[] = [];
  for (const path of new Set(references.flatMap((reference) => related(source, reference)?.target ?? []))) {
    const margin = await textReader(file, stories, path);
    const text = margin?.textOf(margin.root).replace(/\{pages?\}/g, '#') ?? '';
    if (/[\p{L}\p{N}]/u.test(text)) texts.push(text);
  }
  return texts;
}

/** The address of the heading that each bookmark is in. */
function slugsOf(parts: Part[]): Map<string, string> {
  const headingsIn = (each: Part[]): Extract<Part, { kind: 'heading' }>[] =>
    each.flatMap((part) => ('parts' in part ? headingsIn(part.parts) : part.kind === 'heading' ? part : []));
  const slugs = new Slugs();
  return new Map(
    headingsIn(parts).flatMap(({ pieces, bookmarks }) => {
      const words = textOf(pieces.filter(({ kind }) => kind !== 'note' && kind !== 'picture'));
      const slug = slugs.next(words.replace(/[\t\n]/g, ' '));
      return bookmarks.map((name) => [name, `#${slug}`] as const);
    }),
  );
}

function noteBookmarksIn(document: XmlElement): Reading['noteBookmarks'] {
  return new Map(
    descendants(document, 'p').flatMap(({ children: content }) =>
      content.flatMap(({ name, attributes }, index) => {
        const note = name === 'bookmarkStart' && child(content[index + 1], 'footnoteReference');
        return note ? [[attributes.name, note.attributes.id] as const] : [];
      }),
    ),
  );
}
