import mammoth from 'mammoth';
import type { Bytes } from '$lib/base/bytes';

/** The parts of mammoth's document tree that carry text. */
interface Part {
  type: string;
  value?: string;
  checked?: boolean;
  numbering?: unknown;
  children?: Part[];
}

interface Document extends Part {
  notes: { resolve(reference: Part): { body: Part[] } | null };
}

/** mammoth's own plain text joins the words around a line break, loses a table's rows and drops footnotes. */
function documentText(document: Document): string {
  const notes: Part[][] = [];
  const line = (parts: Part[] = []): string => parts.map(read).join('').replace(/\s+/g, ' ').trim();

  function read(part: Part): string {
    const { type, value = '', children = [] } = part;
    if (type === 'text') return value;
    if (type === 'tab') return '\t';
    if (type === 'break') return '\n';
    if (type === 'checkbox') return part.checked ? '[x]' : '[ ]';
    if (type === 'noteReference') return `[${notes.push(document.notes.resolve(part)?.body ?? [])}]`;
    if (type === 'tableRow') return `${children.map((cell) => line(cell.children)).join('\t')}\n`;
    const text = children.map(read).join('');
    if (type === 'paragraph') return `${part.numbering ? '- ' : ''}${text}\n\n`;
    return type === 'table' ? `${text}\n` : text;
  }

  const body = read(document);
  return (body + notes.map((note, index) => `[${index + 1}] ${line(note)}\n`).join('')).trim();
}

export async function readDocx(bytes: Bytes): Promise<string> {
  let text = '';
  const transformDocument = (document: Document): Document => {
    text = documentText(document);
    // Nothing is left to turn into HTML.
    return { ...document, children: [] };
  };
  await mammoth
    .convertToHtml(
      { arrayBuffer: bytes.slice().buffer },
      { transformDocument, includeEmbeddedStyleMap: false },
    )
    .catch((cause: unknown) => {
      throw new Error('It is damaged, protected by a password, or not a Word document.', { cause });
    });
  return text;
}
