import type { LogEntry, SourceLocation } from './messages';

export const MAX_LOG_LENGTH = 2000;
const MAX_PATH_LENGTH = 500;

/** Makes an entry of whatever a page has sent as one. */
export function parseLogEntry(value: unknown): LogEntry {
  const { level, text, location } = Object(value) as Record<string, unknown>;
  const whole = typeof text === 'string' ? text : '';
  const place = parseLocation(location);
  return {
    level: level === 'log' || level === 'warn' ? level : 'error',
    text: (whole.length > MAX_LOG_LENGTH ? `${whole.slice(0, MAX_LOG_LENGTH)}…` : whole).toWellFormed(),
    ...(place && { location: place }),
  };
}

export function parseLocation(value: unknown): SourceLocation | undefined {
  const { path, line } = Object(value) as Record<string, unknown>;
  const isPath = typeof path === 'string' && path.length <= MAX_PATH_LENGTH && /^\P{Cc}+$/u.test(path);
  const isLine = typeof line === 'number' && Number.isSafeInteger(line) && line > 0;
  return isPath && isLine ? { path, line } : undefined;
}
