/** Gives a field of any kind a value. */
import { findControls, isChecked, nameOf, someOf, tidy } from './elements';
import { click, setValue, user } from './input';
import { runFor, settle } from './settle';
import { findTarget, Refusal, type Target } from './targets';

const FORMATS: Record<string, string> = {
  number: '12.5',
  range: '50',
  date: '2030-12-31',
  time: '23:59',
  'datetime-local': '2030-12-31T23:59',
  month: '2030-12',
  week: '2030-W52',
  color: '#00aa55',
};
const MAX_SLIDER_STEPS = 500;

export async function fill(target: Target, value: string): Promise<void> {
  const { element, role } = target;
  if (/checkbox|radio|switch/.test(role)) {
    const wanted = !/^(false|off|no|0|unchecked|uncheck)$/i.test(value);
    if (wanted !== isChecked(element)) await click(target);
  } else if (element instanceof HTMLSelectElement) {
    const option = choose(target, [...element.options], value, (each) => [each.label, each.value]);
    if (option.disabled) throw new Refusal(`The option "${option.label}" is disabled.`);
    await user.selectOptions(element, option);
  } else if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    fillInput(target, element, value);
  } else if (element instanceof HTMLElement && element.isContentEditable) {
    await user.clear(element);
    if (value) await user.paste(value);
  } else if (role === 'combobox') {
    await pickOption(target, value);
  } else if (role === 'slider') {
    await slide(target, Number(value));
  } else throw new Refusal(`The ${nameOf(target)} cannot be filled. Click it instead.`);
}

function choose<Option>(
  target: Target,
  options: Option[],
  value: string,
  namesOf: (option: Option) => string[],
): Option {
  const wanted = tidy(value).toLowerCase();
  const fitting = (test: (name: string) => boolean): Option[] =>
    options.filter((option) => namesOf(option).some((name) => test(tidy(name).toLowerCase())));
  const partly = fitting((name) => name.includes(wanted));
  const [option] = [...fitting((name) => name === wanted), ...(partly.length === 1 ? partly : [])];
  if (option) return option;
  const names = options.map((each) => `"${namesOf(each)[0]}"`);
  throw new Refusal(`The ${nameOf(target)} has no option "${value}". It has: ${someOf(names, 30)}.`);
}

function fillInput(target: Target, field: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  if (field.readOnly) throw new Refusal(`The ${nameOf(target)} is read-only.`);
  if (field.type === 'file') throw new Refusal('A check cannot choose a file.');
  const example = FORMATS[field.type];
  if (example && value) {
    const trial = Object.assign(document.createElement('input'), {
      type: field.type.replace('range', 'number'),
      value,
    });
    if (!trial.value)
      throw new Refusal(`The ${nameOf(target)} takes a value such as ${example}, and not "${value}".`);
  }
  field.focus();
  setValue(field, field.maxLength >= 0 ? value.slice(0, field.maxLength) : value);
  // Some pages follow typing by this event alone.
  field.dispatchEvent(new KeyboardEvent('keyup', { bubbles: true, key: value.at(-1) ?? 'Backspace' }));
}

/** For a select that a script draws, such as shadcn's. */
async function pickOption(target: Target, value: string): Promise<void> {
  if (target.element.ariaExpanded !== 'true') await click(target);
  await settle(false);
  const options = findControls().filter(({ role }) => role === 'option');
  const option = choose(target, options, value, ({ names }) => names.slice(0, 1));
  await click(await findTarget(nameOf(option)));
}

/** Moves a slider that a script draws with the arrow keys, until it is at or past the value. */
async function slide(target: Target, value: number): Promise<void> {
  const element = target.element as HTMLElement;
  if (Number.isNaN(value)) throw new Refusal(`The ${nameOf(target)} takes a number.`);
  const distance = (): number => value - Number(element.ariaValueNow);
  const direction = Math.sign(distance());
  element.focus();
  for (let steps = 0; steps < MAX_SLIDER_STEPS && distance() * direction > 0; steps++) {
    const before = distance();
    await user.keyboard(direction > 0 ? '{ArrowRight}' : '{ArrowLeft}');
    await runFor(0);
    if (distance() === before) return;
  }
}
