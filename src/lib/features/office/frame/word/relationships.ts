import { walk, type WordDocument } from './model';

/**
 * Each part of a file has its own ids for the addresses and pictures that it refers to. docx-preview looks up every
 * link, and the pictures in notes, among those of the main part, so this adds the other parts' under new ids.
 */
export function mergeRelationships({ documentPart, parts }: WordDocument): void {
  parts.forEach(({ rels, rootElement, notes }, index) => {
    if (!rootElement && !notes) return;
    const renamed = (id: string): string => `${index}:${id}`;
    documentPart.rels = (documentPart.rels ?? []).concat(
      (rels ?? []).map((each) => ({ ...each, id: renamed(each.id) })),
    );
    for (const node of walk(rootElement ?? { type: 'notes', children: notes })) {
      if (node.type === 'hyperlink' && node.id) node.id = renamed(node.id);
      if (notes && node.src) node.src = renamed(node.src);
    }
  });
}
