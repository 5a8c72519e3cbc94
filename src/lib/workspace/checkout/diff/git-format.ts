/** Writes changes in the format of `git diff`. */
import { sameBytes, type Bytes } from '$lib/base/bytes';
import { exactText } from '$lib/base/text';
import { blobId } from '$lib/git-hosts/object-id';
import { literalHunk, quotePath, splitChangeOfType } from '$lib/git-hosts/patch-encoding';
import { fromByteText, isBinary, toByteText } from './byte-text';
import { hunksOf } from './hunks';

export interface PatchSide {
  content: Bytes;
  mode: string;
}

export interface PatchFile {
  path: string;
  before?: PatchSide;
  after?: PatchSide;
}

export interface PatchOptions {
  /** The number of unchanged lines around a change. */
  context?: number;
  /** Includes the content of binary files. Without it, the patch only says that they differ. */
  binary?: boolean;
}

const NOTHING: Bytes = new Uint8Array();
const NO_ID = '0'.repeat(40);

export async function formatPatch(files: PatchFile[], options: PatchOptions): Promise<Bytes> {
  const parts: (string | Bytes)[][] = [];
  for (const file of files.flatMap(splitChangeOfType)) parts.push(await formatFile(file, options));
  return new Uint8Array(await new Blob(parts.flat()).arrayBuffer());
}

async function formatFile(file: PatchFile, { context, binary }: PatchOptions): Promise<(string | Bytes)[]> {
  const { path, before, after } = file;
  const [old, now] = [before?.content ?? NOTHING, after?.content ?? NOTHING];
  const [a, b] = [quotePath(`a/${path}`), quotePath(`b/${path}`)];
  const head = `diff --git ${a} ${b}\n${modeLines(file)}`;
  if (before && after && sameBytes(old, now)) return before.mode === after.mode ? [] : [head];

  const isText = !isBinary(old) && !isBinary(now);
  const idOf = async (side?: PatchSide): Promise<string> =>
    (side ? await blobId(side.content) : NO_ID).slice(0, binary && !isText ? undefined : 7);
  const mode = before && before.mode === after?.mode ? ` ${before.mode}` : '';
  const start = `${head}index ${await idOf(before)}..${await idOf(after)}${mode}\n`;
  if (old.length + now.length === 0) return [start];

  const [from, to] = [before ? a : '/dev/null', after ? b : '/dev/null'];
  const ended = (name: string): string => (name.includes(' ') ? `${name}\t` : name);
  if (isText) return [start, `--- ${ended(from)}\n+++ ${ended(to)}\n`, textBody(old, now, context)];
  if (!binary) return [start, `Binary files ${from} and ${to} differ\n`];
  return [start, 'GIT binary patch\n', await literalHunk(now), await literalHunk(old)];
}

function modeLines({ before, after }: PatchFile): string {
  if (!before) return `new file mode ${after?.mode}\n`;
  if (!after) return `deleted file mode ${before.mode}\n`;
  return before.mode === after.mode ? '' : `old mode ${before.mode}\nnew mode ${after.mode}\n`;
}

function textBody(before: Bytes, after: Bytes, context?: number): string | Bytes {
  const [old, now] = [exactText(before), exactText(after)];
  if (old !== undefined && now !== undefined)
    return hunksOf(old, now, context)
      .map(({ header, lines }) => `${header}\n${lines.join('\n')}\n`)
      .join('');
  // Git ends a header where it stops being UTF-8.
  return fromByteText(
    hunksOf(toByteText(before), toByteText(after), context)
      .map(({ header, lines }) => `${header.replace(/[\x80-\xff].*/s, '')}\n${lines.join('\n')}\n`)
      .join(''),
  );
}
