/** How Git writes paths and binary content in a patch. */
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';

const ESCAPES = 'abtnvfr';
const BASE_85 = encodeText(
  '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~',
);
const BYTES_PER_LINE = 52;

/** The whole content, deflated and in Base85. A letter at the start of each line counts its bytes. */
export async function literalHunk(content: Bytes): Promise<string> {
  const deflated = new Blob([content]).stream().pipeThrough(new CompressionStream('deflate'));
  const packed = new Uint8Array(await new Response(deflated).arrayBuffer());
  const text = new Uint8Array(Math.ceil(packed.length / BYTES_PER_LINE) * ((BYTES_PER_LINE / 4) * 5 + 2));
  let length = 0;
  for (let start = 0; start < packed.length; start += BYTES_PER_LINE) {
    const count = Math.min(BYTES_PER_LINE, packed.length - start);
    text[length++] = BASE_85[9 + count] as number;
    for (let at = start; at < start + count; at += 4, length += 5) {
      let value = 0;
      for (let byte = 0; byte < 4; byte++) value = value * 256 + (packed[at + byte] ?? 0);
      for (let digit = 4; digit >= 0; digit--, value = Math.floor(value / 85))
        text[length + digit] = BASE_85[value % 85] as number;
    }
    text[length++] = 0x0a;
  }
  return `literal ${content.length}\n${new TextDecoder().decode(text.subarray(0, length))}\n`;
}

/** A path as Git prints it: in quotes and with C's escapes, if it has more than plain ASCII. */
export function quotePath(path: string): string {
  const escaped = String.fromCharCode(...encodeText(path)).replace(/[^ -~]|["\\]/g, (character) => {
    const code = character.charCodeAt(0);
    if (character === '"' || character === '\\') return `\\${character}`;
    return `\\${ESCAPES[code - 7] ?? code.toString(8).padStart(3, '0')}`;
  });
  return escaped === path ? path : `"${escaped}"`;
}

interface Sides<Before, After> {
  path: string;
  before?: Before;
  after?: After;
}

/** In a patch, a link that becomes a file is a deletion and a new file. */
export function splitChangeOfType<Before extends { mode: string }, After extends { mode: string }>({
  path,
  before,
  after,
}: Sides<Before, After>): Sides<Before, After>[] {
  if (!before || !after || before.mode.slice(0, 3) === after.mode.slice(0, 3))
    return [{ path, before, after }];
  return [
    { path, before },
    { path, after },
  ];
}
