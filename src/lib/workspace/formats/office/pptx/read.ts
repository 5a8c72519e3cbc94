import type { Bytes } from '$lib/base/bytes';
import type { ExtractedDocument, ExtractedPage } from '../../document';
import { OfficePackage } from '../package';
import { descendants } from '../xml';

export async function readPptx(bytes: Bytes): Promise<ExtractedDocument> {
  const file = await OfficePackage.open(bytes, 'pptx');
  const { root, relationships } = await file.requirePart(file.mainPath);
  const pages: ExtractedPage[] = [];
  for (const { attributes } of descendants(root, 'sldId')) {
    const slide = await file.xml(relationships.get(attributes['r:id'] ?? '')?.target);
    const paragraphs = descendants(slide, 'p').map((paragraph) =>
      descendants(paragraph, 't')
        .map(({ text }) => text)
        .join(''),
    );
    pages.push({ label: `Slide ${pages.length + 1}`, markdown: paragraphs.join('\n\n') });
  }
  return { pages, pictures: [], omissions: [] };
}
