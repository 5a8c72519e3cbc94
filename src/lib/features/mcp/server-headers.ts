import { toBase64 } from '$lib/base/bytes';
import { isObject } from '$lib/base/json';

/** Printable ASCII with no space at either end, which could not be taken for an encoded value. */
const PLAIN = /^(?!=\?base64\?.*\?=$)[!-~]([ -~]*[!-~])?$/;

/**
 * A tool's schema can mark arguments with `x-mcp-header`, to have them sent as HTTP headers too. This gives those
 * headers.
 */
export function paramHeaders(schema: unknown, input: unknown): Record<string, string> {
  if (!isObject(schema)) return {};
  const { 'x-mcp-header': name, properties } = schema;
  if (typeof name === 'string' && ['string', 'number', 'boolean'].includes(typeof input))
    return { [`Mcp-Param-${name}`]: encoded(String(input)) };
  if (!isObject(properties) || !isObject(input)) return {};
  return Object.fromEntries(
    Object.entries(properties).flatMap(([key, inner]) => Object.entries(paramHeaders(inner, input[key]))),
  );
}

function encoded(value: string): string {
  return PLAIN.test(value) ? value : `=?base64?${toBase64(new TextEncoder().encode(value))}?=`;
}
