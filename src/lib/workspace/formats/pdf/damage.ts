/** The warnings with which PDF.js skips content that it cannot parse. */
const LOST_CONTENT = [
  /Invalid stream|Unterminated (?:hex )?string|loadFont - lookup failed|invalid \/Pages tree/,
  /ignoring (?:errors during "GetOperatorList|sub-stream|XObject)/,
  // PDF.js may itself write a bad `Td` when it lays out a form field.
  /Skipping command (?!Td)/,
  // An unknown command that is a plain word may be a newer or a private one.
  /Unknown command "[^"]*[^\w"]/,
];

/** Counts the times that PDF.js has skipped damaged content. */
export interface DamageWatch {
  count: number;
  stop(): void;
}

const watches = new Set<DamageWatch>();
let warn = console.warn;

/**
 * Listens to PDF.js's warnings, which are its only sign that a page that looks blank or whole is damaged. They go to
 * the console, so this takes the place of `console.warn` until it is stopped. The reader has a worker to itself, so no
 * other code loses its warnings.
 */
export function watchForDamage(): DamageWatch {
  const watch = {
    count: 0,
    stop(): void {
      watches.delete(watch);
      if (watches.size === 0) console.warn = warn;
    },
  };
  if (watches.size === 0) warn = console.warn;
  watches.add(watch);
  console.warn = (message: unknown) => {
    if (LOST_CONTENT.some((pattern) => pattern.test(String(message))))
      for (const each of watches) each.count++;
  };
  return watch;
}
