import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { readLists } from '$lib/workspace/formats/office/docx/numbering';
import { readWordFile } from '$lib/workspace/formats/office/docx/read';
import { Styles } from '$lib/workspace/formats/office/docx/styles';
import { OfficePackage, targetOf } from '$lib/workspace/formats/office/package';
import { child, descendants, type XmlElement } from '$lib/workspace/formats/office/xml';
import { openZip, type ZipEntry } from '$lib/workspace/formats/zip';
import type { PreparedFile, ViewedFormat } from './protocol';
import { simplifyWordXml } from './word-xml';

const MEGABYTE = 1024 * 1024;
const LIMITS = { entries: 10_000, unpackedBytes: 200 * MEGABYTE };
/** The libraries build a DOM of the XML, which takes many times its size in memory. */
const MAX_XML_BYTES = 30 * MEGABYTE;

const WORD_STORY = /^word\/(document|header|footer|footnotes|endnotes|comments)\d*\.xml$/i;

/**
 * Checks a file, and packs it again without compression. The libraries that draw it unpack without a limit, and give
 * no reason when they fail. Every error's message is a sentence for the user.
 */
export async function prepareFile(bytes: Bytes, format: ViewedFormat): Promise<PreparedFile> {
  const file = await OfficePackage.open(bytes, format);
  const zip = await openZip(bytes, LIMITS);
  zip.checkSize();
  const parts = new Map(
    zip.entries.filter(({ type }) => type === 'file').map((entry) => [entry.path, entry]),
  );
  checkXmlSize([...parts.values()], file.mainPath);

  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level: 0 });
  for (const [path, entry] of parts) {
    let content = await entry.bytes();
    if (WORD_STORY.test(path)) content = await simplified(file, path, content);
    await writer.add(path, new Uint8ArrayReader(content));
  }
  const extras = format === 'pptx' ? { notes: await speakerNotes(file) } : await numbersOf(file);
  return { zip: await writer.close(), ...extras };
}

function checkXmlSize(entries: ZipEntry[], mainPath: string): void {
  const xml = entries.filter(({ path }) => path === mainPath || /\.(xml|rels)$/i.test(path));
  if (xml.reduce((sum, { size }) => sum + size, 0) > MAX_XML_BYTES)
    throw new Error(
      `Its text and layout pass the limit of ${MAX_XML_BYTES / MEGABYTE} MB for drawing pages.`,
    );
}

async function simplified(file: OfficePackage, path: string, content: Bytes): Promise<Bytes> {
  // A browser would draw the part of damaged XML that comes before the fault, and say nothing of the rest.
  const steps = file.stream(path, {});
  while (!(await steps.next()).done);
  return encodeText(
    await simplifyWordXml(new TextDecoder(content[0] === 0xff ? 'utf-16le' : 'utf-8').decode(content)),
  );
}

/** What the frame needs to number lists, notes and pages as the model reads them. */
async function numbersOf(file: OfficePackage): Promise<Omit<PreparedFile, 'zip'>> {
  const parts = await file.relationships(file.mainPath);
  const styles = new Styles(await file.xml(targetOf(parts, 'styles')));
  // A fault in a part that is not drawn, such as a chart, need not keep the pages from being shown.
  const read = await readWordFile(file).catch(() => undefined);
  return {
    lists: readLists(await file.xml(targetOf(parts, 'numbering')), styles),
    noteMarks: read?.noteMarks,
    hasRecordedPages: read?.document.pages[0]?.label !== undefined,
  };
}

async function speakerNotes(file: OfficePackage): Promise<Record<string, string>> {
  const notes: [string, string][] = [];
  for (const { type, target } of (await file.relationships(file.mainPath)).values()) {
    if (type !== 'slide') continue;
    const page = await file.xml(targetOf(await file.relationships(target), 'notesSlide'));
    const body = descendants(page, 'sp').find(
      (shape) => child(shape, 'nvSpPr', 'nvPr', 'ph')?.attributes.type === 'body',
    );
    notes.push([target, descendants(body, 'p').map(textOf).join('\n').trim()]);
  }
  return Object.fromEntries(notes);
}

function textOf({ name, text, children }: XmlElement): string {
  if (name === 'br') return '\n';
  return name === 't' ? text : children.map(textOf).join('');
}
