import { writeTextBody } from '../drawing/text';
import { targetOf, type OfficePackage, type Part } from '../package';
import { writeComment } from '../text/blocks';
import { child, children, descendants, type XmlElement } from '../xml';

/** Names by id. Old comments and modern, threaded ones each have their own list of authors. */
export type Authors = Map<string | undefined, string | undefined>;

export async function readAuthors(file: OfficePackage, presentation: Part): Promise<Authors> {
  const authors: Authors = new Map();
  for (const type of ['commentAuthors', 'authors']) {
    const list = await file.xml(targetOf(presentation.relationships, type));
    for (const { attributes } of list?.children ?? []) authors.set(attributes.id, attributes.name);
  }
  return authors;
}

/** Writes a slide's comments, each followed by its replies. */
export async function readComments(file: OfficePackage, slide: Part, authors: Authors): Promise<string[]> {
  const written: string[] = [];
  for (const { type, target } of slide.relationships.values()) {
    const part = type === 'comments' ? await file.part(target) : undefined;
    if (!part) continue;
    const write = (comment: XmlElement): string =>
      writeComment({
        author: authors.get(comment.attributes.authorId),
        markdown: child(comment, 'text')?.text.trim() ?? writeTextBody(child(comment, 'txBody'), part),
        reply: comment.name === 'reply' || descendants(comment, 'parentCm').length > 0,
        resolved: comment.attributes.status === 'resolved',
      });
    for (const comment of children(part.root, 'cm'))
      for (const each of [comment, ...children(child(comment, 'replyLst'), 'reply')])
        written.push(write(each));
  }
  return written;
}
