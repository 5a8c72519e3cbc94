/**
 * Only the browser's own `alert`, `confirm` and `prompt` can pause a script, and they block all of Easel while they are
 * open. So a page gets a few of them, just after the user has acted in it.
 */
import { showAlert } from './alert-box';
import { log } from './console';
import { notePause } from './loop-guard';
import { send } from './port';

const MAX_DIALOGS = 10;
/** How long after the user's action, or their last answer, a dialog may open. */
const ALLOWED_MS = 5000;
const ACTIONS = ['pointerdown', 'pointerup', 'click', 'keydown', 'change', 'drop'];

const now = performance.now.bind(performance);
const browser = { alert: alert.bind(window), confirm: confirm.bind(window), prompt: prompt.bind(window) };
let allowance = { dialogs: 0, until: 0 };

export function provideDialogs(): void {
  for (const type of ACTIONS) addEventListener(type, noteAction, true);

  window.alert = (message: unknown = '') => {
    log({ level: 'log', text: `alert: ${String(message)}` });
    if (mayOpen()) open(() => browser.alert(message));
    else showAlert(String(message));
  };
  window.confirm = (message = '') =>
    mayOpen() ? open(() => browser.confirm(message)) : cancel('confirm', message, false);
  window.prompt = (message = '', value = '') =>
    mayOpen() ? open(() => browser.prompt(message, value)) : cancel('prompt', message, null);
}

/** A script can cause a trusted `change`, but no activation. */
function noteAction({ isTrusted }: Event): void {
  if (isTrusted && navigator.userActivation.isActive)
    allowance = { dialogs: MAX_DIALOGS, until: now() + ALLOWED_MS };
}

function mayOpen(): boolean {
  return allowance.dialogs > 0 && now() < allowance.until;
}

function open<Answer>(show: () => Answer): Answer {
  allowance.dialogs--;
  send({ asking: true });
  try {
    return show();
  } finally {
    send({ asking: false });
    allowance.until = now() + ALLOWED_MS;
    notePause();
  }
}

function cancel<Answer>(name: string, message: string, answer: Answer): Answer {
  const rule = `A preview asks only just after a click or a key in the page, and at most ${MAX_DIALOGS} times in a row.`;
  log({ level: 'error', text: `${name}("${String(message)}") was cancelled. ${rule}` });
  return answer;
}
