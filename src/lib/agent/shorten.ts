/** Ways to keep what a model is told within bounds, each saying what it left out. */
import { isObject, parseIfJson } from '$lib/base/json';
import { BYTES_PER_TOKEN } from '$lib/domain/models';
import { tokensIn } from './tokens';

const MAX_LISTED = 40;

/** "a.py, b.py and 3 more" */
export function listOf(names: string[]): string {
  const more = names.length - MAX_LISTED;
  return names.slice(0, MAX_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** The start and the end of a text, which say most, in about `room` characters. */
export function clip(text: string, room: number): string {
  if (text.length <= room) return text;
  const half = Math.max(1, Math.floor(room / 2));
  return `${text.slice(0, half)}\n[${text.length - 2 * half} characters left out]\n${text.slice(-half)}`.toWellFormed();
}

function isWithin(text: string, tokens: number): boolean {
  return text.length <= tokens || (text.length <= tokens * BYTES_PER_TOKEN && tokensIn(text) <= tokens);
}

/** The start and the end of a text in at most this many tokens, or as few as the note between them takes. */
export function clipToTokens(text: string, tokens: number): string {
  let short = text;
  for (let room = tokens * BYTES_PER_TOKEN; room >= 1 && !isWithin(short, tokens); room *= 0.85)
    short = clip(text, room);
  return short;
}

/** A call's arguments in at most this many tokens. They stay a JSON object, which providers demand of past calls too. */
export function clipArguments(json: string, tokens: number): string {
  if (isWithin(json, tokens)) return json;
  const input = parseIfJson(json);
  const fields = isObject(input) ? Object.entries(input) : [];
  const clipField = (value: unknown): unknown => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    // Half, since quoting makes it longer again.
    const short = clipToTokens(text, tokens / fields.length / 2);
    return short.length < text.length ? short : value;
  };
  const short = JSON.stringify(Object.fromEntries(fields.map(([name, value]) => [name, clipField(value)])));
  return isWithin(short, tokens) ? short : '{}';
}
