/** Texts are merged with LF after every line, the last one too. Their real line ends are merged separately. */
import { usesCrlf } from '$lib/base/text';

/** Whether a text's lines end in CRLF, and whether its last line has a line end. */
export interface LineEnds {
  crlf: boolean;
  final: boolean;
}

export function normalised(text: string): string {
  const plain = usesCrlf(text) ? text.replaceAll('\r\n', '\n') : text;
  return plain === '' || plain.endsWith('\n') ? plain : `${plain}\n`;
}

export function withLineEnds(text: string, { crlf, final }: LineEnds): string {
  const ended = final ? text : text.replace(/(?<=[^\n])\n$/, '');
  return crlf ? ended.replace(/\r?\n/g, '\r\n') : ended;
}

export function mergeLineEnds(base: string, present: string, incoming: string): LineEnds {
  /** Merges one habit. A text that is too short to show the habit is ignored. */
  const merge = (habitOf: (text: string) => boolean | undefined): boolean => {
    const [old, ours, theirs] = [base, present, incoming].map(habitOf);
    return (ours === old ? theirs : ours) ?? ours ?? theirs ?? false;
  };
  return {
    crlf: merge((text) => (text.includes('\n') ? usesCrlf(text) : undefined)),
    final: merge((text) => (text ? text.endsWith('\n') : undefined)),
  };
}
