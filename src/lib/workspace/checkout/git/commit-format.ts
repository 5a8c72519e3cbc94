import type { Commit } from '$lib/domain/checkout';
import { GitError } from './output';

const DAYS = 'Sun Mon Tue Wed Thu Fri Sat'.split(' ');
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

export interface CommitStyle {
  /** `medium`, `short`, `oneline`, or a pattern such as `%h %s`. */
  format: string;
  abbreviates: boolean;
  /** `default`, `short`, `iso` or `iso-strict`. */
  date: string;
}

/** The text of a commit, without a final line end. `refs` is what `%D` stands for. */
export function formatCommit(commit: Commit, refs: string, decorates: boolean, style: CommitStyle): string {
  const { sha, author } = commit;
  const message = commit.message.replace(/[ \t\r]+$/gm, '').trim();
  const [title = '', ...paragraphs] = message.split(/\n\n+/);
  const subject = title.replaceAll('\n', ' ');
  const decoration = refs && ` (${refs})`;
  const name = (style.abbreviates ? sha.slice(0, 7) : sha) + (decorates ? decoration : '');
  const date = (form: string): string => formatDate(commit.date, form);
  const indented = (text: string): string => text.replace(/^/gm, '    ');
  const heading = `commit ${name}\nAuthor: ${author.name} <${author.email}>\n`;
  if (style.format === 'oneline') return `${name} ${subject}`;
  if (style.format === 'short') return `${heading}\n${indented(title)}`;
  if (style.format === 'medium') return `${heading}Date:   ${date(style.date)}\n\n${indented(message)}`;
  if (!/%|^t?format:/.test(style.format))
    throw new GitError(`fatal: invalid --pretty format: ${style.format}`);

  const fields: Record<string, string> = {
    H: sha,
    h: sha.slice(0, 7),
    s: subject,
    b: paragraphs.length > 0 ? `${paragraphs.join('\n\n')}\n` : '',
    B: `${message}\n`,
    d: decoration,
    D: refs,
    an: author.name,
    ae: author.email,
    ad: date(style.date),
    as: date('short'),
    ai: date('iso'),
    aI: date('iso-strict'),
    at: String(Math.floor(Date.parse(commit.date) / 1000)),
    n: '\n',
    '%': '%',
  };
  return style.format.replace(/^t?format:/, '').replace(/%([ac]?.)/g, (whole, field: string) => {
    const value = fields[field];
    if (value !== undefined) return value;
    throw new GitError(`fatal: Easel’s git has no ${whole}. It has %${Object.keys(fields).join(' %')}`);
  });
}

/** In the author's own time zone, as Git shows it. */
function formatDate(iso: string, form: string): string {
  const [day, time] = [iso.slice(0, 10), iso.slice(11, 19)];
  const offset = /[+-]\d\d:\d\d$/.exec(iso)?.[0] ?? '+00:00';
  const zone = offset.replace(':', '');
  const date = new Date(day);
  const forms = new Map([
    [
      'default',
      `${DAYS[date.getUTCDay()]} ${MONTHS[date.getUTCMonth()]} ${date.getUTCDate()} ${time} ${date.getUTCFullYear()} ${zone}`,
    ],
    ['short', day],
    ['iso', `${day} ${time} ${zone}`],
    ['iso-strict', `${day}T${time}${offset}`],
  ]);
  const text = forms.get(form);
  if (text === undefined) throw new GitError(`fatal: unknown date format ${form}`);
  return text;
}
