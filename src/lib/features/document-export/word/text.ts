import { Tab, TextRun, type IRunOptions } from 'docx';

const RTL = String.raw`\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc`;
/** A stretch of words that runs against the paragraph. Spaces and punctuation at its ends go with the paragraph. */
const AGAINST = {
  ltr: new RegExp(`([${RTL}](?:[^\\p{L}${RTL}]*[${RTL}])*)`, 'u'),
  rtl: new RegExp(`([\\p{L}--[${RTL}]](?:[^\\p{L}\\p{N}${RTL}]*[[\\p{L}\\p{N}\\p{M}]--[${RTL}]])*)`, 'v'),
};

/** Word orders text by each run's direction, and not by its characters. */
export function textRuns(text: string, rtl: boolean, format: IRunOptions = {}): TextRun[] {
  return text.split(AGAINST[rtl ? 'rtl' : 'ltr']).flatMap((stretch, index) => {
    const rightToLeft = rtl === (index % 2 === 0) || undefined;
    return stretch
      .split(/([\t\n])/)
      .filter(Boolean)
      .map((piece) => {
        const content =
          piece === '\n' ? { break: 1 } : piece === '\t' ? { children: [new Tab()] } : { text: piece };
        return new TextRun({ ...format, rightToLeft, ...content });
      });
  });
}
