import type { Bytes } from '$lib/base/bytes';
import type { ExtractedDocument } from '../../document';
import { OfficePackage } from '../package';
import { descendants } from '../xml';

export async function readDocx(bytes: Bytes): Promise<ExtractedDocument> {
  const file = await OfficePackage.open(bytes, 'docx');
  const paragraphs = descendants(await file.xml(file.mainPath), 'p').map((paragraph) =>
    descendants(paragraph, 't')
      .map(({ text }) => text)
      .join(''),
  );
  return { pages: [{ markdown: paragraphs.join('\n\n') }], pictures: [], omissions: [] };
}
