/** Seeded scripts, and the files that they read. */
import { readFileSync } from 'node:fs';

export interface Case {
  code: string;
  files: Record<string, string>;
}

const RULES = new Map(
  readFileSync(new URL('grammar.txt', import.meta.url), 'utf8')
    .split(/^\[(?=[a-z-]+\]$)/m)
    .map((section) => section.trim().split('\n'))
    .map(([name = '', ...choices]) => [name.slice(0, -1), choices]),
);

const WORDS =
  'the The a an and apple Apple banana error café É Zürich naïve 東京 🙂 book x_1 v1.10 v1.9 #tag';
const NUMBERS = '0 1 2 7 10 42 100 -3 3.14 0.5 2.50 007 1e3 1234567 0.1 12K 3M';
const PHRASES = ['(see above)', '"quoted text"', "it's", 'a.b', 'me@example.com', 'well-known,', 'end.', ' '];

export function generate(seed: number): Case {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (limit: number): number => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) % limit;
  };
  const pick = (choices: string[]): string => choices[below(choices.length)] ?? '';
  const word = (): string => pick(WORDS.split(' '));
  const number = (): string => pick(NUMBERS.split(' '));
  const some = (limit: number, make: (index: number) => string): string[] =>
    Array.from({ length: below(limit) }, (_, index) => make(index));

  function file(line: (index: number) => string): string {
    const end = below(6) ? '\n' : '\r\n';
    const lines = some(14, (index) => (below(10) ? line(index) : ''));
    return lines.join(end) + (lines.length > 0 && below(5) ? end : '');
  }

  function expand(text: string): string {
    const chosen = text.replace(/‹([^‹›]*)›/g, (_, choices: string) => pick(choices.split('¦')));
    if (chosen !== text) return expand(chosen);
    return text.replace(/@([a-z-]+)@/g, (_, name: string) => expand(pick(RULES.get(name) ?? [])));
  }

  const prose = (): string => some(12, () => (below(4) ? word() : pick(PHRASES))).join(' ');
  const logLine = (index: number): string =>
    `2024-03-${10 + index} 09:${10 + below(50)}:00 [${pick(['INFO', 'ERROR', 'WARN'])}] 10.0.0.${below(20)} GET /api/${word()} user=${word()}: ${number()}`;
  const code = expand('@script@');
  const files = {
    'data.csv': file(() => [word(), below(5) ? word() : pick(['', '"b, c"']), number()].join()),
    'table.tsv': file(() => [word(), number(), number()].join('\t')),
    'app.log': file(logLine),
    'notes.txt': file(prose),
    'numbers.txt': file(() => pick(['', '', '  ']) + number()),
    'words.txt': file(word),
    'other.txt': file(word),
    'items.json': JSON.stringify(some(6, word).map((name) => ({ name, count: below(50) }))),
    'src/main.py': file(prose),
    'src/lib/empty.py': '',
    'src/.hidden': file(word),
    'docs/README.md': file(prose),
    'docs/my notes.txt': file(prose),
  };
  const walks = /\b(find|ls|cp|grep -r)/.test(code);
  return {
    code,
    files: Object.fromEntries(Object.entries(files).filter(([name]) => walks || code.includes(name))),
  };
}
