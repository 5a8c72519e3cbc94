import { unlessAborted } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { bytesOfDataUrl } from '$lib/base/data-url';
import { messageOf } from '$lib/base/errors';
import { excerpt } from '$lib/base/text';
import { findLanguage } from '$lib/domain/file-kinds';
import { linkedPath } from '$lib/domain/links';
import { baseName, withoutExtension } from '$lib/domain/paths';
import { splitFrontMatter } from '$lib/markdown/front-matter';
import type { Block, CodeBlock, Inline } from '$lib/markdown/nodes';
import { normaliseLineEnds } from '$lib/markdown/parse';
import { plainText } from '$lib/markdown/words';
import type { Picture, PreparedDocument, WriteOptions } from './document';
import { nodesIn } from './nodes-in';
import { readDiagram, readPicture } from './pictures';
import { parseWithoutComments } from './raw-html';

/** A Markdown text, with the way to the files that it names. */
export interface DocumentSource {
  path: string;
  text: string;
  readFile(path: string): Promise<Bytes | undefined>;
}

interface WantedPicture {
  node: Inline | CodeBlock;
  /** Nodes with the same key share one picture. */
  key: string;
  /** How the note begins if it cannot be read. */
  failure: string;
  read(): Promise<Picture>;
}

function wantedBy(node: Block | Inline, source: DocumentSource): WantedPicture | undefined {
  if (node.kind === 'file-image') {
    const path = linkedPath(node.path.split('/').map(encodeURIComponent).join('/'), source.path) ?? node.path;
    const read = async (): Promise<Picture> => {
      const bytes = await source.readFile(path);
      if (!bytes) throw new Error('There is no such file.');
      return readPicture(bytes);
    };
    return { node, key: `file ${path}`, failure: `The picture ${path} was left out.`, read };
  }
  if (node.kind === 'data-image') {
    const failure = `${node.alt ? `The picture “${excerpt(node.alt, 60)}”` : 'An embedded picture'} was left out.`;
    return { node, key: node.url, failure, read: async () => readPicture(bytesOfDataUrl(node.url)) };
  }
  if (node.kind === 'code' && 'fence' in node && findLanguage(node.language)?.id === 'mermaid') {
    const failure = 'A diagram could not be drawn, so its source is shown.';
    return { node, key: `diagram ${node.code}`, failure, read: () => readDiagram(node.code) };
  }
}

/** The parser makes a link of a picture on the web, with its address as the title. */
function remotePictureNote(node: Block | Inline): string | [] {
  const isPicture = node.kind === 'link' && node.title === node.url;
  return isPicture ? `The picture at ${excerpt(node.url, 100)} is on the web, so it is only linked.` : [];
}

/** Parses a document and reads its pictures. The notes name those that it has to do without. */
export async function prepareDocument(
  source: DocumentSource,
  { signal, onProgress }: WriteOptions,
): Promise<{ document: PreparedDocument; notes: string[] }> {
  const { body, title } = splitFrontMatter(normaliseLineEnds(source.text).replace(/^\ufeff/, ''));
  const { blocks, notes: htmlNotes } = parseWithoutComments(body);
  const nodes = [...nodesIn(blocks)];
  const notes = [...htmlNotes, ...nodes.flatMap(remotePictureNote)];

  const pictures: PreparedDocument['pictures'] = new Map();
  const known = new Map<string, Picture | undefined>();
  const wanted = nodes.flatMap((node) => wantedBy(node, source) ?? []);
  for (const [index, { node, key, failure, read }] of wanted.entries()) {
    signal.throwIfAborted();
    onProgress?.(`Picture ${index + 1} of ${wanted.length}`);
    if (!known.has(key)) {
      const reading = read().catch((error: unknown) => {
        notes.push(`${failure} ${excerpt(messageOf(error), 200)}`);
        return undefined;
      });
      known.set(key, await unlessAborted(reading, signal));
    }
    const picture = known.get(key);
    if (picture) pictures.set(node, picture);
  }

  const heading = blocks.find((block) => block.kind === 'heading');
  const headingText = heading && plainText(heading.children).replace(/\s+/g, ' ').trim();
  return {
    document: {
      title: title || headingText || withoutExtension(baseName(source.path)),
      locale: navigator.language,
      blocks,
      pictures,
    },
    notes,
  };
}
