import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { Glyph } from '../common/glyph';
import { cn } from '../common/utils';
import { Button } from './button';
import { addDays, isMarked, isSameDay, select, weeksOf, type Mode, type Selection } from './days';

interface CalendarProps {
  mode?: Mode;
  selected?: Selection;
  onSelect?(selection: Selection, day: Date): void;
  disabled?: boolean | Date[] | { before?: Date; after?: Date } | ((day: Date) => boolean);
  month?: Date;
  defaultMonth?: Date;
  onMonthChange?(month: Date): void;
  weekStartsOn?: number;
  className?: string;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

/** One month, with the everyday props of react-day-picker. */
export function Calendar(props: CalendarProps): ReactElement {
  const { mode = 'single', selected, weekStartsOn = 0 } = props;
  const [cursor, setCursor] = useState(
    props.defaultMonth ?? (selected instanceof Date ? selected : new Date()),
  );
  const [hasFocus, setHasFocus] = useState(false);
  const month = props.month && props.month.getMonth() !== cursor.getMonth() ? props.month : cursor;
  const weeks = weeksOf(month, weekStartsOn);

  function moveTo(day: Date, focus: boolean): void {
    setCursor(day);
    setHasFocus(focus);
    if (day.getMonth() !== month.getMonth()) props.onMonthChange?.(day);
  }

  function onKeyDown(event: KeyboardEvent, day: Date): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(addDays(day, step), true);
  }

  const turn = (months: number): void =>
    moveTo(new Date(month.getFullYear(), month.getMonth() + months), false);

  return (
    <div className={cn('w-fit p-3 text-sm', props.className)} onBlur={() => setHasFocus(false)}>
      <div className="mb-2 flex items-center justify-between">
        <Button
          type="button"
          variant="ghost"
          size="icon-sm"
          aria-label="Previous month"
          onClick={() => turn(-1)}
        >
          <Glyph name="left" />
        </Button>
        <span aria-live="polite" className="font-medium">
          {month.toLocaleDateString(undefined, { month: 'long', year: 'numeric' })}
        </span>
        <Button type="button" variant="ghost" size="icon-sm" aria-label="Next month" onClick={() => turn(1)}>
          <Glyph name="right" />
        </Button>
      </div>
      <div className="grid grid-cols-7 gap-y-1 text-center">
        {weeks.slice(0, 7).map((day) => (
          <span key={day.getDay()} aria-hidden className="text-xs text-muted-foreground">
            {day.toLocaleDateString(undefined, { weekday: 'short' })}
          </span>
        ))}
        {weeks.map((day) => {
          const marked = isMarked(selected, day);
          const isOff = isDisabled(props.disabled, day);
          return (
            <Button
              key={day.getTime()}
              ref={(button) => void (hasFocus && isSameDay(day, cursor) && button?.focus())}
              type="button"
              variant={marked ? 'default' : isSameDay(day, new Date()) ? 'secondary' : 'ghost'}
              size="icon-sm"
              className={cn(
                'font-normal aria-disabled:opacity-40',
                !marked && day.getMonth() !== month.getMonth() && 'text-muted-foreground',
              )}
              tabIndex={isSameDay(day, month) ? 0 : -1}
              aria-label={day.toLocaleDateString(undefined, { dateStyle: 'full' })}
              aria-pressed={marked}
              aria-disabled={isOff}
              onKeyDown={(event) => onKeyDown(event, day)}
              onClick={() => isOff || props.onSelect?.(select(mode, selected, day), day)}
            >
              {day.getDate()}
            </Button>
          );
        })}
      </div>
    </div>
  );
}

function isDisabled(rule: CalendarProps['disabled'], day: Date): boolean {
  if (typeof rule === 'function') return rule(day);
  if (typeof rule !== 'object') return rule === true;
  if (Array.isArray(rule)) return isMarked(rule, day);
  return addDays(day, 1) <= (rule.before ?? day) || day > (rule.after ?? day);
}
