import { excerpt } from '$lib/base/text';

/** What a conversion can lose or change, the weightiest first. */
const SENTENCES = {
  tracked: 'Tracked changes were accepted, so text that was marked as deleted is gone.',
  hidden: 'Hidden text was left out.',
  comments: 'Comments were left out, since the document has no text for them to be on.',
  chart: 'Charts became tables of their data.',
  smartArt: 'SmartArt became lists of its text.',
  textBox: 'The text of text boxes follows their paragraphs, as quotes.',
  cropped: 'Cropped pictures are shown whole.',
  merged: 'Merged cells were split, with their text in the first.',
  nested: 'Tables inside tables became lines of text.',
  labels: 'Labels such as “a)” or “2.1”, and the numbers of headings, are now text that does not renumber.',
  endnotes: 'Endnotes became footnotes.',
  fields: 'Tables of contents, cross-references and other fields are now text that does not update.',
  controls: 'Form controls are now text.',
  links: 'Links that lead to neither a web address nor a heading are now text.',
  emphasis: 'Some bold or italic type inside words was dropped.',
  underline: 'Underlining was dropped.',
  highlight: 'Highlighting was dropped.',
  fonts: 'Fonts, sizes and colours were dropped.',
  alignment: 'Centred and right-aligned paragraphs are now aligned like the rest.',
  layout: 'Page breaks and columns were dropped.',
};

export type Loss = keyof typeof SENTENCES;

const QUOTE_LENGTH = 120;

/** `margins` are the texts of the headers and footers, and `omissions` the reader's phrases for what it cannot give. */
export function describeLosses(losses: Set<Loss>, margins: string[], omissions: string[]): string[] {
  const quotes = [...new Set(margins.map((text) => excerpt(text, QUOTE_LENGTH)))].map((text) => `“${text}”`);
  return [
    ...(omissions.length > 0 ? [`Left out, with a note in place of each: ${omissions.join(', ')}.`] : []),
    ...(quotes.length > 0 ? [`Headers and footers were left out: ${quotes.join(', ')}.`] : []),
    ...Object.entries(SENTENCES).flatMap(([loss, sentence]) => (losses.has(loss as Loss) ? sentence : [])),
  ];
}
