/** Performs one action, and tells what came of it. */
import type { Action, Step } from '../protocol';
import { findControls, nameOf, someOf, tidy } from './elements';
import { fill } from './fill';
import { click, press } from './input';
import { pause, runFor, settle } from './settle';
import { expectQuestions } from './stand-ins/questions';
import { findTarget, Refusal } from './targets';

const FIRST_LOOK_MS = 50;
/** A wait also takes this much real time at most, for work that page time does not drive, such as a worker's. */
const MAX_REAL_WAIT_MS = 500;

async function perform(action: Action): Promise<string> {
  if (action.action === 'wait') {
    await pause(Math.min(action.ms, MAX_REAL_WAIT_MS));
    const passed = await runFor(Math.max(0, action.ms - MAX_REAL_WAIT_MS));
    const waited = Math.min(action.ms, passed + MAX_REAL_WAIT_MS);
    const reason = waited < action.ms ? ', since the page is too busy to skip more at once' : '';
    return `Waited ${(waited / 1000).toFixed(1)} s${reason}.`;
  }
  if (action.action === 'press') {
    const target = action.target ? await findTarget(action.target) : undefined;
    (target?.element as HTMLElement | undefined)?.focus();
    await press(action.value);
    return `Pressed ${action.value.trim() || 'Space'}${target ? ` in ${nameOf(target)}` : ''}.`;
  }
  const target = await findTarget(action.target, { fieldsOnly: action.action === 'fill' });
  if (action.action === 'fill') await fill(target, action.value);
  else await click(target);
  return action.action === 'fill'
    ? `Filled ${nameOf(target)} with "${tidy(action.value, 60)}".`
    : `Clicked ${nameOf(target)}.`;
}

function shownLines(): Set<string> {
  return new Set(
    document.body.innerText
      .split('\n')
      .map((line) => tidy(line, 80))
      .filter(Boolean),
  );
}

function listed(title: string, lines: Set<string>): string[] {
  return lines.size > 0
    ? [
        `${title}: ${someOf(
          [...lines].map((line) => `"${line}"`),
          5,
        )}.`,
      ]
    : [];
}

export async function act(action: Action, isLast: boolean): Promise<Step> {
  const invalid = new Set<EventTarget | null>();
  const noteInvalid = ({ target }: Event): void => void invalid.add(target);
  addEventListener('invalid', noteInvalid, true);
  try {
    const before = shownLines();
    const answers = expectQuestions();
    const done = await perform(action);
    await runFor(FIRST_LOOK_MS);
    const atFirst = shownLines();
    // A game must not run on for long after a move, nor a timer after a wait.
    const isMove = action.action === 'press' && !/enter|return/i.test(action.value);
    if (action.action !== 'wait') await settle(isLast && !isMove);
    const after = shownLines();
    const complaints = (invalid.size > 0 ? findControls() : [])
      .filter(({ element }) => invalid.has(element))
      .map(
        (field) =>
          `The ${nameOf(field)} is invalid: ${(field.element as HTMLInputElement).validationMessage}`,
      );
    const sentences = [
      done,
      ...answers,
      ...complaints,
      ...listed('Shown briefly', atFirst.difference(before).difference(after)),
      ...listed('New text', after.difference(before)),
    ];
    return { text: sentences.join(' '), failed: false };
  } catch (error) {
    if (error instanceof Refusal) return { text: error.message, failed: true };
    throw error;
  } finally {
    removeEventListener('invalid', noteInvalid, true);
  }
}
