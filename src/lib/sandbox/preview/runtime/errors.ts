import type { SourceLocation } from '../messages';
import { explainIfBlank } from './blank-page';
import { log } from './console';
import { locate, locateComponent, locateImport, locateStack, withNames } from './locate';

/** Enough to reach the page's own code from deep inside a library. */
const STACK_FRAMES = 100;

/** A module that failed throws the same error at each script that imports it. */
const reported = new WeakSet<object>();

export function reportErrors(): void {
  Object.assign(Error, { stackTraceLimit: STACK_FRAMES });
  addEventListener('error', ({ error, message, filename, lineno, colno }) => {
    const place = locate({ address: filename ?? '', line: lineno, column: colno });
    report(error, error instanceof Error ? String(error) : message, place);
  });
  addEventListener('unhandledrejection', ({ reason }) =>
    report(reason, `Uncaught (in promise) ${describe(reason)}`),
  );
}

/** `place` is where the browser says that it was thrown. */
function report(thrown: unknown, message: string, place?: SourceLocation): void {
  const error = Object(thrown) as Partial<Error> & { componentStack?: string; isReported?: boolean };
  if (reported.has(error)) return;
  reported.add(error);
  // The page was built with this fault, so the app has it among the page's problems.
  if (error.isReported) return explainIfBlank(error.message ?? '');

  const text = withNames(message);
  const unknownName = /^SyntaxError: Importing binding name '([\w$]+)'/.exec(text)?.[1];
  const location =
    locateStack(error.stack) ??
    place ??
    locateComponent(error.componentStack) ??
    (unknownName ? locateImport(unknownName) : undefined);
  log({ level: 'error', text, location });
  explainIfBlank(location ? `${text} (${location.path}, line ${location.line})` : text);
}

function describe(reason: unknown): string {
  try {
    return reason instanceof Error || typeof reason !== 'object' ? String(reason) : JSON.stringify(reason);
  } catch {
    return 'an object';
  }
}
