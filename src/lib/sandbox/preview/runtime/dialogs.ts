/**
 * The browser's own `alert`, `confirm` and `prompt` would block all of Easel, so the sandbox forbids them. These stand-ins
 * are drawn inside the page, and can do nothing that the page could not.
 *
 * A script cannot wait for an answer. So a question ends the handler that asks it, by throwing. Once the user has
 * answered, the same event is fired again, and this time the question returns the answer.
 */
import { log } from './console';
import { showAlert, showQuestion } from './dialog-box';

type Answer = string | null;

const REPEATABLE = 'click dblclick contextmenu pointerup mouseup submit change keydown keyup keypress'.split(
  ' ',
);

/** The events that are being dispatched, the outermost first. */
let dispatching: { event: Event; target: EventTarget }[] = [];
/** While an event is repeated: the answers so far, and how many of them its handler has taken. */
let repeating: { answers: Answer[]; taken: number } | undefined;
/** From the throw until the end of that task, errors are only its echo. */
let isInterrupting = false;

/** Call it before errors are reported. */
export function provideDialogs(): void {
  for (const type of REPEATABLE) addEventListener(type, noteEvent, true);
  addEventListener('error', (event) => isInterrupting && silence(event));
  addEventListener('unhandledrejection', (event) => event.reason instanceof Interruption && silence(event));

  window.alert = (message: unknown = '') => {
    // It was shown when the handler first came this far.
    if (repeating && repeating.taken < repeating.answers.length) return;
    log({ level: 'log', text: `alert: ${String(message)}` });
    showAlert(String(message));
  };
  window.confirm = (message = '') => ask('confirm', String(message)) !== null;
  window.prompt = (message = '', value = '') => ask('prompt', String(message), String(value ?? ''));
}

class Interruption extends Error {
  override message = 'This handler runs again once the user has answered.';
}

function silence(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const isUnderWay = ({ event }: { event: Event }): boolean => event.eventPhase !== Event.NONE;

function noteEvent(event: Event): void {
  const [target = window] = event.composedPath();
  dispatching = [...dispatching.filter(isUnderWay), { event, target }];
}

function ask(name: string, message: string, value?: string): Answer {
  if (repeating && repeating.taken < repeating.answers.length)
    return repeating.answers[repeating.taken++] ?? null;
  const cause = dispatching.findLast(isUnderWay);
  if (!cause) {
    const text = `${name}("${message}") was cancelled. In a preview, it works only directly in the handler of a click, key or form.`;
    log({ level: 'error', text });
    return null;
  }
  const earlier = repeating?.answers ?? [];
  silence(cause.event);
  showQuestion(message, value, (answer) =>
    setTimeout(() => repeat(cause.event, cause.target, [...earlier, answer])),
  );
  isInterrupting = true;
  setTimeout(() => (isInterrupting = false));
  throw new Interruption();
}

function repeat(event: Event, target: EventTarget, answers: Answer[]): void {
  const state = (repeating = { answers, taken: 0 });
  target.dispatchEvent(new (event.constructor as typeof Event)(event.type, event));
  // An async handler goes on in microtasks.
  setTimeout(() => repeating === state && (repeating = undefined));
}
