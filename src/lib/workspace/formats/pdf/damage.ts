/** The warnings with which PDF.js skips content that it cannot parse. */
const LOST_CONTENT =
  /Invalid stream|ignoring (?:errors during "GetOperatorList|sub-stream|XObject)|Unknown command "[^"]*[^\w"]/;

/** Counts the times that PDF.js has skipped damaged content. */
export interface DamageWatch {
  count: number;
  stop(): void;
}

const watches = new Set<DamageWatch>();
let warn = console.warn;

/**
 * Listens to PDF.js's warnings, which are its only sign that a page that looks blank or whole is damaged. They go to
 * the console, so this takes the place of `console.warn` until it is stopped.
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
    if (LOST_CONTENT.test(String(message))) for (const each of watches) each.count++;
  };
  return watch;
}
