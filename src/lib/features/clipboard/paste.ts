/** Decides what a paste into a Markdown text becomes. */
import type { EditorState } from '@codemirror/state';
import { webAddress } from '$lib/markdown/addresses';
import { withPastedHtml } from './converter';
import type { ConvertedHtml, ConvertOptions } from './html/convert';
import { addressesOf, linksToFiles, type Destination } from './pictures';
import { cellText, fitBlocks, isInCell, type Insertion, type Range } from './place';

/** What was on the clipboard. The browser gives it only while the event lasts. */
export interface Pasted {
  text: string;
  /** Empty if there is none, or if the text is the better form. */
  html: string;
  rtf: string;
  pictures: File[];
}

export interface PasteResult {
  /** The change, for the place that the selection has reached by now. */
  fit(state: EditorState, range: Range): Insertion;
  /** Tells the user what could not be pasted. */
  note?: string;
}

/** Characters of HTML, apart from its pictures. More would take too long to wait for. */
const MAX_HTML = 5_000_000;

export function plainPaste(text: string, note?: string): PasteResult {
  const fit: PasteResult['fit'] = (state, range) => ({
    ...range,
    insert: isInCell(state, range) ? cellText(text) : text.replaceAll('\r\n', '\n'),
  });
  return { fit, note };
}

/** If an address is pasted over words, the link that they become. */
export function linkOver(state: EditorState, range: Range, pasted: string): Insertion | undefined {
  const [address, selected] = [pasted.trim(), state.sliceDoc(range.from, range.to)];
  const [, lead = '', words = ''] =
    /^(\s*(?:(?:#{1,6}|>|[-*+]|\d+[.)]) +)*)(.*)$/.exec(selected.trimEnd()) ?? [];
  if (!words || /\s/.test(address) || !webAddress(address) || /:\/\/|\]\(/.test(words)) return undefined;
  const line = state.doc.lineAt(range.from);
  if (
    /\[[^\]]*$/.test(state.sliceDoc(line.from, range.from)) &&
    /^[^[]*\]\(/.test(state.sliceDoc(range.to, line.to))
  )
    return undefined;
  const label = words.replace(/\\.|\[[^[\]]*\]|[[\]]/g, (found) =>
    found.length === 1 ? `\\${found}` : found,
  );
  const target = address.replace(
    /[()<>|\\]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const from = range.from + lead.length;
  return { from, to: from + words.length, insert: `[${label}](${target})` };
}

async function pastePictures(destination: Destination, files: File[]): Promise<PasteResult> {
  const links = await linksToFiles(destination, files);
  const fit: PasteResult['fit'] = (state, range) =>
    fitBlocks(state, range, {
      markdown: links.join(isInCell(state, range) ? ' ' : '\n\n'),
      blocks: links.map(() => 'paragraph'),
    });
  return { fit };
}

/** HTML says nothing reliable about a space at either end of some words, but the plain text does. */
function withOuterSpaces(converted: ConvertedHtml, text: string): ConvertedHtml {
  if (converted.blocks.join() !== 'paragraph') return converted;
  const [lead, tail] = [text.startsWith(' ') ? ' ' : '', text.endsWith(' ') ? ' ' : ''];
  return { ...converted, markdown: lead + converted.markdown + tail };
}

/** What the place of a paste asks of its Markdown. */
export function optionsAt(state: EditorState, range: Range): ConvertOptions {
  const usedLabels = new Set(state.doc.toString().match(/(?<=\[\^)\d+(?=\])/g));
  return { usedLabels, inCell: isInCell(state, range) };
}

function noteOnLostPictures(count: number): string | undefined {
  if (count === 0) return undefined;
  return `${count === 1 ? 'A picture' : `${count} pictures`} did not come with the text. Copy and paste each by itself.`;
}

/** Converts HTML and saves pictures. Word and spreadsheets add a picture of the copied text, which is ignored. */
export async function richPaste(
  destination: Destination,
  { text, html, rtf, pictures }: Pasted,
  optionsNow: () => ConvertOptions,
): Promise<PasteResult> {
  if (!html) return pastePictures(destination, pictures);
  if (html.length > MAX_HTML && html.replace(/;base64,[\w+/=]+/g, '').length > MAX_HTML)
    return plainPaste(text, 'That was too long to keep its formatting, so it was pasted as plain text.');
  return withPastedHtml(html, text, async (pasted) => {
    const [hasText, sources] = [await pasted.hasText, await pasted.pictures];
    if (!hasText && pictures.length > 0) return pastePictures(destination, pictures);
    if (text && ((!hasText && sources.length === 0) || (await pasted.isFromCodeEditor)))
      return plainPaste(text);

    const addresses = await addressesOf(destination, sources, rtf);
    const converted = withOuterSpaces(await pasted.convert({ ...optionsNow(), addresses }), text);
    return {
      fit: (state, range) => fitBlocks(state, range, converted),
      note: noteOnLostPictures(addresses.filter((address) => !address).length),
    };
  });
}
