/** Replies and conversations of a given length, the same on every run. */

/** Ends every reply, so that a scenario can tell when all of it is shown. */
export const LAST_WORD = 'Finis';

const WORDS = (
  'a the of and to with before every while under ledger harbour signal margin total column draft ' +
  'sample measure weekly rises falls compares explains rounds quickly seldom figure estimate'
).split(' ');

function writer() {
  let state = 1;
  const below = (limit: number) => (state = (state * 48271) % 2147483647) % limit;
  const some = (count: number, make: () => string, separator: string) =>
    Array.from({ length: count }, make).join(separator);
  const words = (count: number) => some(count, () => WORDS[below(WORDS.length)], ' ');
  const accent = () =>
    [`**${words(2)}**`, `\`${words(1)}()\``][below(7)] ?? (below(14) ? words(1) : `$a_${below(9)} + b^2$`);
  const sentence = () => `So ${words(3 + below(5))} ${accent()} ${words(3 + below(6))}.`;
  const paragraph = () => some(2 + below(3), sentence, ' ');
  const codeLine = () => `    ${words(1)}_${below(99)} = read("${words(1)}", ${below(999)})  # ${words(2)}`;
  const row = () => `| ${words(1)} | ${below(999)} | ${words(4)} |`;
  const block = () => {
    const roll = below(20);
    if (roll < 9) return paragraph();
    if (roll < 11) return `## ${words(4)}`;
    if (roll < 14) return some(3 + below(3), () => `- ${sentence()}`, '\n');
    if (roll < 17) return `${CODE_HEAD}${some(4 + below(9), codeLine, '\n')}\n\`\`\``;
    if (roll < 19) return TABLE_HEAD + some(3 + below(4), row, '\n');
    return `$$\n\\int_0^{${below(99)}} \\frac{x^2}{\\sqrt{1 + x}} \\, dx\n$$`;
  };
  return { paragraph, codeLine, row, block };
}

const CODE_HEAD = '```python\ndef totals(read):\n';
const TABLE_HEAD = '| Item | Count | Remark |\n| --- | ---: | --- |\n';

function fill(length: number, head: string, next: () => string, separator: string, tail = '') {
  let text = head;
  while (text.length < length) text += next() + separator;
  return `${text}${tail}\n${LAST_WORD}`;
}

export const REPLIES = {
  prose: (length: number) => fill(length, '', writer().paragraph, '\n\n'),
  'mixed Markdown': (length: number) => fill(length, '', writer().block, '\n\n'),
  'one code block': (length: number) => fill(length, CODE_HEAD, writer().codeLine, '\n', '```\n'),
  'one table': (length: number) => fill(length, TABLE_HEAD, writer().row, '\n'),
};

const MESSAGE_LENGTH = 1000;

/** The user's prose and the agent's mixed Markdown in turn, each of about 1,000 characters. */
export function messages(count: number) {
  const { paragraph, block } = writer();
  return Array.from({ length: count }, (_, at) => {
    const next = at % 2 ? block : paragraph;
    let text = next();
    while (text.length < MESSAGE_LENGTH - 150) text += `\n\n${next()}`;
    return text;
  });
}
