/** What a reader makes of a PDF, a Word document, a workbook or a deck of slides: all that a person sees in it. */
export interface ExtractedDocument {
  /** The pages, slides or sheets, in order. A document that has no fixed pages is one page without a label. */
  pages: ExtractedPage[];
  /** The paths, inside the file, of its pictures. The Markdown shows the first as `![its description](#picture=1)`. */
  pictures: string[];
  /** What could not be made text or a picture, as phrases such as "2 embedded videos". */
  omissions: string[];
}

export interface ExtractedPage {
  /** Such as "Page 3", "Slide 2" or "Sheet 1: Orders". */
  label?: string;
  markdown: string;
  /** What only a picture of this PDF page shows: all of it, as in a scan, or a figure beside its text. */
  unread?: 'scan' | 'figure';
}
