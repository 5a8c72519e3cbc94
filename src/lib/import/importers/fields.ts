/**
 * A field of an export may be missing, null or of an unexpected type. These functions return the expected type, or
 * an empty value.
 */
import { fromBase64, type Bytes } from '$lib/base/bytes';
import { isObject } from '$lib/base/json';

export type Json = Record<string, unknown>;

/** A smaller timestamp is taken as seconds. As milliseconds this is the year 1973, and as seconds the year 5138. */
const LARGEST_IN_SECONDS = 1e11;

export function object(value: unknown): Json {
  return isObject(value) ? value : {};
}

export function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function objects(value: unknown): Json[] {
  return list(value).filter(isObject);
}

export function text(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** The first of these that is not empty. */
export function firstText(...values: unknown[]): string | undefined {
  return values.map(text).find(Boolean);
}

/** The keys whose value is set, and is not an empty text, list or object. */
export function namesOfPresent(values: Json): string[] {
  const isPresent = (value: unknown): boolean =>
    typeof value === 'object' && value !== null ? Object.values(value).some(isPresent) : Boolean(value);
  return Object.keys(values).filter((name) => isPresent(values[name]));
}

export function paragraphs(texts: string[]): string {
  return texts.filter((each) => each.trim()).join('\n\n');
}

/** The text of a string, or of a list of blocks that each have `text`. */
export function blockText(value: unknown): string {
  return text(value) || paragraphs(list(value).map((block) => text(block) || text(object(block).text)));
}

/** Milliseconds, from seconds, milliseconds or an ISO date. */
export function timeOf(value: unknown): number | undefined {
  const number = Number(text(value));
  const time = Number.isNaN(number) ? text(value) : number * (number < LARGEST_IN_SECONDS ? 1000 : 1);
  const milliseconds = new Date(time).getTime();
  return milliseconds > 0 ? milliseconds : undefined;
}

/** The bytes of base64, bare or in a data URL. Undefined for anything else, such as a server's address. */
export function base64Bytes(value: unknown): Bytes | undefined {
  try {
    const bytes = fromBase64(text(value).replace(/^data:[^,]*;base64,/, ''));
    return bytes.length > 0 ? bytes : undefined;
  } catch {
    return undefined;
  }
}
