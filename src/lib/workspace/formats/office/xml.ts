import { SaxesParser } from 'saxes';
import type { Bytes } from '$lib/base/bytes';
import { LimitError } from '../zip';

/*
 * Elements and attributes go by their local names, so `w:val` is `val`. That reads the Strict and Transitional
 * forms of Office Open XML alike, whatever prefixes a program chose. Only attributes that name a relationship
 * keep a prefix, always `r:`, because an element can have both `id` and `r:id`.
 */

export type Attributes = Record<string, string | undefined>;

export interface XmlElement {
  name: string;
  attributes: Attributes;
  children: readonly XmlElement[];
  /** The text directly inside the element. */
  text: string;
}

export interface XmlHandlers {
  open?(name: string, attributes: Attributes): void;
  /** One element's text may come in several calls. */
  text?(text: string): void;
  close?(name: string): void;
}

/** Readers walk a tree by recursion, which this keeps within the stack. */
const MAX_DEPTH = 256;
const MAX_ELEMENTS = 3_000_000;

const NO_ATTRIBUTES: Attributes = Object.freeze({});
const NO_CHILDREN: readonly XmlElement[] = [];

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/**
 * Calls the handlers in document order, and yields after each chunk, so that the caller can pass on what it has
 * or stop early. Entities that the file itself declares are never expanded.
 */
export async function* streamXml(
  path: string,
  chunks: AsyncIterable<Bytes> | Bytes[],
  handlers: XmlHandlers,
): AsyncGenerator<void> {
  const parser = new SaxesParser({
    xmlns: false,
    position: false,
    forceXMLVersion: true,
    defaultXMLVersion: '1.0',
  });
  const relationshipPrefixes = new Set(['r']);
  let depth = 0;

  function localAttributes(attributes: Record<string, string>): Attributes {
    for (const name in attributes) {
      const colon = name.indexOf(':');
      if (colon < 0) continue;
      const [prefix, local, value = ''] = [name.slice(0, colon), name.slice(colon + 1), attributes[name]];
      if (prefix !== 'xmlns') attributes[relationshipPrefixes.has(prefix) ? `r:${local}` : local] ??= value;
      else if (value.endsWith('/relationships')) relationshipPrefixes.add(local);
    }
    return attributes;
  }

  parser.on('error', (cause) => {
    throw new Error(`It is damaged: ${path} is not valid XML.`, { cause });
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_DEPTH)
      throw new LimitError(`Its content is nested deeper than the limit of ${MAX_DEPTH} levels.`);
    handlers.open?.(localName(name), localAttributes(attributes));
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    handlers.close?.(localName(name));
  });
  parser.on('text', (text) => handlers.text?.(text));
  parser.on('cdata', (text) => handlers.text?.(text));

  let decoder: TextDecoder | undefined;
  for await (const chunk of chunks) {
    // The format allows UTF-8, and UTF-16 with a byte order mark.
    decoder ??= new TextDecoder(chunk[0] === 0xff ? 'utf-16le' : chunk[0] === 0xfe ? 'utf-16be' : 'utf-8');
    parser.write(decoder.decode(chunk, { stream: true }));
    yield;
  }
  parser.close();
}

/** Reads a whole tree. Where the file offers the same content in a new form and as a fallback, only the first is kept. */
export async function parseXml(path: string, chunks: AsyncIterable<Bytes> | Bytes[]): Promise<XmlElement> {
  const open: { element: XmlElement; firstChild: number }[] = [];
  /** The finished elements whose parents are still open. */
  const finished: XmlElement[] = [];
  let count = 0;
  const steps = streamXml(path, chunks, {
    open(name, attributes) {
      if (++count > MAX_ELEMENTS)
        throw new LimitError(
          `It has more than the limit of ${MAX_ELEMENTS.toLocaleString('en')} XML elements.`,
        );
      const element = { name, attributes: compact(attributes), children: NO_CHILDREN, text: '' };
      open.push({ element, firstChild: finished.length });
    },
    text(text) {
      const element = open.at(-1)?.element;
      if (element) element.text += text;
    },
    close() {
      const { element, firstChild } = open.pop() as (typeof open)[number];
      if (finished.length > firstChild) element.children = finished.splice(firstChild);
      if (element.name !== 'AlternateContent') finished.push(element);
      else for (const chosen of element.children[0]?.children ?? []) finished.push(chosen);
    },
  });
  while (!(await steps.next()).done);
  return finished[0] ?? { name: '', attributes: {}, children: [], text: '' };
}

/** The parser's objects are hash tables, which would take most of a tree's memory. */
function compact(attributes: Attributes): Attributes {
  let copy: Attributes | undefined;
  for (const name in attributes)
    if (!name.includes(':') || name.startsWith('r:')) (copy ??= {})[name] = attributes[name];
  return copy ?? NO_ATTRIBUTES;
}

/** Follows a path of names down from an element, taking the first child of each name. */
export function child(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  for (const name of path) element = element?.children.find((candidate) => candidate.name === name);
  return element;
}

export function children(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((candidate) => candidate.name === name) ?? [];
}

/** The elements of a name at any depth, in document order, without looking inside those that it finds. */
export function descendants(element: XmlElement | undefined, name: string): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = (candidate: XmlElement): void => {
    if (candidate.name === name) found.push(candidate);
    else candidate.children.forEach(visit);
  };
  element?.children.forEach(visit);
  return found;
}

/** The `val` attribute at the end of a path, which is how the format stores most properties. */
export function valueOf(element: XmlElement | undefined, ...path: string[]): string | undefined {
  return child(element, ...path)?.attributes.val;
}

/** Reads a boolean in any of the format's spellings. A missing one is false. */
export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true' || value === 'on';
}

/** Reads a whole number. It is undefined if the value is missing or is something else. */
export function integerOf(value: string | undefined): number | undefined {
  const number = Number.parseInt(value ?? '', 10);
  return Number.isNaN(number) ? undefined : number;
}

/** Reads a property that is on by being present, unless its value says otherwise. It is undefined if absent. */
export function flagOf(element: XmlElement | undefined, ...path: string[]): boolean | undefined {
  const flag = child(element, ...path);
  return flag && isTrue(flag.attributes.val ?? 'true');
}
