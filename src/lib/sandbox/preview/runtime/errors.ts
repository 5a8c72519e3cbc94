import type { SourceLocation } from '../messages';
import { explainIfBlank } from './blank-page';
import { log } from './console';
import { locate, locateComponent, locateImport, locateStack, withNames } from './locate';

/** Enough to reach the page's own code from deep inside a library. */
const STACK_FRAMES = 100;

/** A module that failed throws the same error at each script that imports it. */
const reported = new WeakSet<object>();

/** The events that pages handle in their markup. */
const HANDLED = 'click dblclick input change submit keydown keyup mousedown mouseup pointerdown pointerup';

export function reportErrors(): void {
  let latest: Event | undefined;
  for (const type of HANDLED.split(' ')) addEventListener(type, (event) => (latest = event), true);
  Object.assign(Error, { stackTraceLimit: STACK_FRAMES });
  addEventListener('error', ({ error, message, filename, lineno, colno }) => {
    const position = { line: lineno, column: colno };
    const place =
      locate({ address: filename ?? '', ...position }) ??
      locate({ address: document.currentScript?.getAttribute('src') ?? '', ...position }) ??
      locateHandler(latest);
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

/** The element whose inline handler is running, for a browser that counts lines from the start of the handler. */
function locateHandler(event?: Event): SourceLocation | undefined {
  const element = event?.currentTarget;
  if (!(element instanceof Element) || !element.hasAttribute(`on${event?.type}`)) return undefined;
  const [, path, line] = /^(.+):(\d+)$/.exec(element.getAttribute('data-easel-source') ?? '') ?? [];
  return path ? { path, line: Number(line) } : undefined;
}

function describe(reason: unknown): string {
  try {
    return reason instanceof Error || typeof reason !== 'object' ? String(reason) : JSON.stringify(reason);
  } catch {
    return 'an object';
  }
}
