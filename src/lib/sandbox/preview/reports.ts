/** Turns what a page reports, which may be anything at all, into values of a known type and size. */
import { WORKSPACE_ROOT } from '$lib/domain/links';
import { MAX_LOG_LENGTH, type LogEntry, type Message, type SourceLocation } from './messages';

const MAX_PATH_LENGTH = 500;
const MAX_SUFFIX_LENGTH = 8000;
const MAX_NAME_LENGTH = 100;

export function entryIn(sent: unknown): LogEntry {
  const { level, text, location } = Object(sent) as Message;
  const whole = String(text);
  const place = locationIn(location);
  return {
    level: level === 'log' || level === 'warn' ? level : 'error',
    text: (whole.length > MAX_LOG_LENGTH ? `${whole.slice(0, MAX_LOG_LENGTH)}…` : whole).toWellFormed(),
    ...(place && { location: place }),
  };
}

export function locationIn(sent: unknown): SourceLocation | undefined {
  const { path, line } = Object(sent) as Message;
  const isPath = typeof path === 'string' && path.length <= MAX_PATH_LENGTH && /^\P{Cc}+$/u.test(path);
  const isLine = typeof line === 'number' && Number.isSafeInteger(line) && line > 0;
  return isPath && isLine ? { path, line } : undefined;
}

/** The `?query` and `#fragment` of an address. */
export function suffixOf(href: string): string {
  const url = URL.parse(href, WORKSPACE_ROOT);
  return url ? (url.search + url.hash).slice(0, MAX_SUFFIX_LENGTH) : '';
}

/** A file to save. Its name has no folder, and no invisible character that could disguise its extension. */
export function fileIn(sent: unknown): File {
  const { name, content } = Object(sent) as Message;
  if (!(content instanceof Blob)) throw new Error('The page offered a download without content.');
  const plain = String(name)
    .replace(/[\p{C}/\\:]/gu, '_')
    .replace(/\s+/g, ' ')
    .trim();
  return new File([content], plain.slice(-MAX_NAME_LENGTH) || 'download', { type: content.type });
}
