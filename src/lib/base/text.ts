import type { Bytes } from './bytes';

export function encodeText(text: string): Bytes {
  return new TextEncoder().encode(text);
}

/** Decodes UTF-8 without loss, keeping a byte order mark. Returns undefined for invalid UTF-8 or a NUL byte. */
export function exactText(bytes: Bytes): string | undefined {
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Lines with their ends, so that joining them gives the text. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** The number of lines that `splitLines` gives, without making them. */
export function countLines(text: string): number {
  let lines = 0;
  for (let at = 0; at < text.length; lines++) at = text.indexOf('\n', at) + 1 || text.length;
  return lines;
}

export function usesCrlf(text: string): boolean {
  return text.includes('\r\n') && !/(?<!\r)\n/.test(text);
}

/** Turns CRLF into LF. A carriage return by itself stays. */
export function withLf(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** The start of a text on one line, with at most `length` characters. It ends in an ellipsis if it was cut. */
export function excerpt(text: string, length: number): string {
  const characters = Array.from(
    text
      .trimStart()
      .slice(0, length * 4)
      .replace(/\s+/g, ' ')
      .trim(),
  );
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}
