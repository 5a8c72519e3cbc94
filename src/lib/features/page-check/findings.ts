/** Collects what a check learns, within bounds, and words it for the model and for the chat. */
import { clip } from '$lib/agent/shorten';
import { excerpt } from '$lib/base/text';
import type { LogEntry } from '$lib/sandbox/preview/messages';
import type { Step, View } from './protocol';
import { BLANK, DATA_NOTE, FAILED, PASSED, TAG } from './report';

const MAX_LINE_LENGTH = 600;
/** The most different lines of each kind. */
const MAX_LINES = { errors: 10, console: 25, refused: 10 };

/** Counts lines that repeat, and those past a limit. */
class Lines {
  readonly #counts = new Map<string, number>();
  #omitted = 0;

  constructor(private readonly limit: number) {}

  get size(): number {
    return this.#counts.size;
  }

  add(line: string): void {
    const short = clip(line, MAX_LINE_LENGTH);
    const count = this.#counts.get(short) ?? 0;
    if (count > 0 || this.size < this.limit) this.#counts.set(short, count + 1);
    else this.#omitted++;
  }

  list(): string[] {
    const lines = [...this.#counts].map(([line, count]) => (count > 1 ? `${line} (${count} times)` : line));
    return this.#omitted > 0 ? [...lines, `… and ${this.#omitted} more`] : lines;
  }
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [`${title}:`, ...lines, ''] : [];

export class Findings {
  readonly steps: Step[] = [];
  view: View | undefined;
  /** Why the check did not get to its end. */
  failure: string | undefined;
  /** The page that is open, which a link may have changed. */
  shown: string;
  readonly #errors = new Lines(MAX_LINES.errors);
  readonly #console = new Lines(MAX_LINES.console);
  readonly #refused = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly width: number,
    private readonly actionCount: number,
  ) {
    this.shown = path;
  }

  /** `action` is the number of the action that is under way, or 0 before the first. */
  log({ level, text, location }: LogEntry, action = 0): void {
    const place = location ? `${location.path}:${location.line}: ` : '';
    const line = `${action > 0 ? `(action ${action}) ` : ''}${place}${level === 'warn' ? 'Warning: ' : ''}${text}`;
    (level === 'error' ? this.#errors : this.#console).add(line);
  }

  get hasErrors(): boolean {
    return this.#errors.size > 0;
  }

  refuse(address: string): void {
    if (this.#refused.size < MAX_LINES.refused) this.#refused.add(excerpt(address, 200));
  }

  /** As in "Checked app.jsx at 390 px · 2 actions · no errors". It holds nothing that the page wrote. */
  title(showsWidth: boolean): string {
    const failedAt = this.steps.findIndex(({ failed }) => failed) + 1;
    const faults = [
      failedAt > 0 && `action ${failedAt} failed`,
      this.failure && 'not finished',
      this.#errors.size > 0 && counted(this.#errors.size, 'error'),
      this.view?.outline === '' ? BLANK : !!this.view?.flaws.length && 'looks wrong',
    ].filter(Boolean);
    return [
      `Checked ${this.path}${showsWidth ? ` at ${this.width} px` : ''}`,
      failedAt === 0 && this.steps.length > 0 && counted(this.steps.length, 'action'),
      ...(faults.length > 0 ? faults : [PASSED]),
    ]
      .filter(Boolean)
      .join(' · ');
  }

  /** `closing` are sentences of Easel's own for the end. */
  report(closing: string[]): string {
    const fromPage = [
      ...section('Errors', this.#errors.list()),
      ...section('Looks wrong', this.view?.flaws ?? []),
      ...section(
        'Actions',
        this.steps.map(({ text, failed }, index) => `${index + 1}. ${failed ? FAILED : ''}${text}`),
      ),
      ...section('Console', this.#console.list()),
      ...section('Refused addresses', [...this.#refused]),
      ...section(`${this.shown} shows`, this.view?.outline ? [this.view.outline] : []),
    ];
    const skipped = this.actionCount - this.steps.length;
    return [
      `${this.title(true)}.`,
      this.failure,
      DATA_NOTE,
      `<${TAG}>`,
      // The page must not close the tag, or pass for Easel.
      fromPage
        .join('\n')
        .trim()
        .replace(new RegExp(`<(?=\\s*/?\\s*(${TAG}|context))`, 'gi'), '&lt;'),
      `</${TAG}>`,
      skipped > 0 && `Not performed: ${counted(skipped, 'action')}.`,
      this.#refused.size > 0 &&
        'A check never has the network. In the preview, the user can allow these hosts.',
      ...closing,
    ]
      .filter(Boolean)
      .join('\n')
      .toWellFormed();
  }
}
