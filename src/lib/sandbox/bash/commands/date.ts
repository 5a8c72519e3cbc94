import { original, type Context, type Tool } from './options';

const SECONDS: Record<string, number> = {
  sec: 1,
  second: 1,
  min: 60,
  minute: 60,
  hour: 3600,
  day: 86_400,
  week: 604_800,
};
const RELATIVE =
  /(?:([+-]?) *(?<![\d:])(\d+)|\b(next|last)) *(year|month|week|day|hour|minute|min|second|sec)s?\b( +ago)?/gi;

/** Turns a date with parts such as `+2 days` or `1 month ago` into `@seconds`. */
async function resolve(text: string, zone: string[], ctx: Context): Promise<string> {
  const [, day] = /^(\d{4}-\d\d-\d\d)/.exec(text) ?? [];
  if (day && !new Date(day).toJSON()?.startsWith(day)) throw new Error(`invalid date '${text}'`);
  const steps = [...text.matchAll(RELATIVE)];
  if (steps.length === 0) return text;
  const base = await original([...zone, '-d', text.replace(RELATIVE, '').trim() || 'now', '+%s'], ctx);
  if (base.exitCode !== 0) throw new Error(`invalid date '${text}'`);
  const date = new Date(Number(base.stdout) * 1000);
  for (const [, sign = '', digits, word, name = '', ago] of steps) {
    const count = (word ? (/last/i.test(word) ? -1 : 1) : Number(sign + digits)) * (ago ? -1 : 1);
    const unit = name.toLowerCase();
    const seconds = SECONDS[unit];
    if (seconds) date.setTime(date.getTime() + count * seconds * 1000);
    else date.setUTCMonth(date.getUTCMonth() + count * (unit === 'year' ? 12 : 1));
  }
  return `@${date.getTime() / 1000}`;
}

const ISO: [RegExp, string][] = [
  [/^(-I(date)?|--iso-8601(=date)?)$/, '+%F'],
  [/^(-I|--iso-8601=)s(econds)?$/, '+%FT%T%:z'],
];

/** Adds relative dates, `-I` and the formats `%-d`, `%3N` and `%:z` to the library's `date`. */
export const date: Tool = async (given, ctx) => {
  const args = given.flatMap(
    (arg) => /^(--date=|-d)(.+)/.exec(arg)?.slice(1).with(0, '-d') ?? (arg === '-ud' ? ['-u', '-d'] : arg),
  );
  const zone = args.filter((arg) => arg === '-u' || arg === '--utc');
  const fraction = args.includes('-d') ? '' : String(Date.now()).slice(-3);
  for (const [index, arg] of args.entries()) {
    if (args[index - 1] === '-d' || args[index - 1] === '--date') {
      // JavaScript would read a time without a zone as local time, while the shell's clock shows UTC.
      const needsZone =
        (zone.length > 0 || !ctx.env.has('TZ')) && !/utc|gmt|\dZ|:\d\d ?[+-]\d\d:?\d\d/i.test(arg);
      const text = arg.replace(/^(\d{4})(\d\d)(\d\d)\b/, '$1-$2-$3');
      args[index] = await resolve(
        needsZone ? text.replace(/\d:\d\d(:\d\d)?(?!.*[ap]m)/i, '$&Z') : text,
        zone,
        ctx,
      );
      continue;
    }
    // The library formats what stands between the marks, and the replacements below finish it.
    args[index] = (ISO.find(([pattern]) => pattern.test(arg))?.[1] ?? arg).replace(
      /%%|%(\d?)N|%([-_:])(\w)/g,
      (all, digits, flag, letter) => {
        if (all === '%%') return all;
        return flag ? `\uE000${flag}%${letter}\uE001` : fraction.padEnd(9, '0').slice(0, Number(digits || 9));
      },
    );
  }
  const result = await original(args, ctx);
  const stdout = result.stdout
    .replace(/\uE000-[0 ]*(.+?)\uE001/g, '$1')
    .replace(/\uE000_(0*)(.+?)\uE001/g, (_, zeros, rest) => ' '.repeat(zeros.length) + rest)
    .replace(/\uE000:(.*?)(..)\uE001/g, '$1:$2');
  return { ...result, stdout };
};
