/** A file that was read may since have been cut from the history, or have gone into a summary. */
import { splitLines } from '$lib/base/text';
import type { Run } from '../run';

/** Whether a rewrite drops a line of the old text that the model's request did not hold. */
export function dropsUnseenLine({ shortenedHistory }: Run, old: string, rewrite: string): boolean {
  if (!shortenedHistory) return false;
  const sent = shortenedHistory.flatMap((message) => [
    message.text,
    ...((message.role === 'assistant' && message.toolCalls) || []).map((call) => call.arguments),
  ]);
  const linesOf = (text: string): string[] => splitLines(text).map((line) => line.trim());
  const known = new Set([rewrite, ...sent].flatMap(linesOf));
  // A line may also be in a diff, or quoted in the arguments of a call.
  const isWithin = (part: string): boolean => sent.some((text) => text.includes(part));
  return linesOf(old).some(
    (line) => line && !known.has(line) && !isWithin(line) && !isWithin(JSON.stringify(line).slice(1, -1)),
  );
}
