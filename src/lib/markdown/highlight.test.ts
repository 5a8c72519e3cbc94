import { expect, it } from 'vitest';
import { Highlighter } from './highlight';

it.each([
  ['py', 'def f():\n    return "a"  # b\n', 'def'],
  ['Bash', 'if true; then\n  echo "$1"\nfi\n', 'if'],
  ['golang', 'func f() {}\n', 'func'],
])('colours %s the same whether it grew or came whole', async (language, part, keyword) => {
  const code = part.repeat(150);
  const growing = await Highlighter.load(language);
  for (let end = 1; end < code.length; end += 97) growing.colour(code.slice(0, end));
  const spans = (await Highlighter.load(language)).colour(code);
  expect(growing.colour(code)).toEqual(spans);
  expect(spans[0]).toEqual({ text: keyword, style: 'syntax-keyword' });
  expect(spans.map((span) => span.text).join('')).toBe(code);
});

it.each(['text', 'no-such-language'])('has no grammar for %s', async (language) => {
  expect(await Highlighter.load(language)).toBeUndefined();
});
