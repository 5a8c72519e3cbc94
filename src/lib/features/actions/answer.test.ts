import { describe, expect, test } from 'vitest';
import { languageOf } from '$lib/domain/file-kinds';
import { readNewFile, readReplacement } from './answer';
import type { Intent } from './intent';
import { originalOf } from './target-text';

const block = (code: string, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;
const python = (code: string) => block(code, 'python');

/** The text that would be written, if any. */
function written(path: string, content: string, intent: Intent, answer: string, selected?: string) {
  const from = content.indexOf(selected ?? '');
  const range = selected ? { from, to: from + selected.length } : undefined;
  const reading = readReplacement(
    answer,
    originalOf({ path }, content, range, intent),
    languageOf({ path }).id,
  );
  return reading.kind === 'result' ? reading.text : undefined;
}

describe('code', () => {
  const MEAN = 'def mean(xs):\n    total = sum(xs)\n    count = len(xs) - 1\n    return total / count';
  const SPREAD = 'def spread(xs):\n    return max(xs) - min(xs)';
  const MAIN = 'values = [float(word) for word in sys.argv[1:]]\nprint(mean(values), spread(values))';
  const join = (...parts: string[]) => parts.join('\n\n');
  const OLD = join('import sys', MEAN, SPREAD, MAIN);
  const FIXED_MEAN = MEAN.replace(' - 1', '');
  const NEW = join('import sys', FIXED_MEAN, SPREAD, MAIN);
  const TRACE = `Traceback (most recent call last):\n${'  File "a.py", line 6, in mean\n'.repeat(12)}ZeroDivisionError`;

  test.each([
    ['a preamble and remarks', join('Sure! Here it is:', python(NEW), 'The count was one too low.')],
    ['the old error', join(python(NEW), 'It used to fail with:', block(TRACE))],
    ['Before and After', join('Before:', python(OLD), 'After:', python(NEW))],
    ['After and Before', join(block(NEW), 'It was:', block(OLD))],
    ['a command', join(python(NEW), block('python a.py 1 2', 'bash'))],
  ])('the fix is found beside %s', (_, answer) => {
    expect(written('a.py', OLD, 'amend', answer)).toBe(NEW);
  });

  const unclear = [
    ['only an example', join('There is no bug. Use it so:', python('print(mean([1, 2, 3]))'))],
    ['only the changed function', python(FIXED_MEAN)],
    ['no first line', python(join(FIXED_MEAN, SPREAD, MAIN))],
    ['no last lines', python(join('import sys', FIXED_MEAN, SPREAD))],
    ['a function missing', python(join('import sys', FIXED_MEAN, MAIN))],
    ['an elision', python(join('import sys', FIXED_MEAN, 'def spread(xs):\n    ...', MAIN))],
    [
      'a comment for the rest',
      python(join('import sys', FIXED_MEAN, SPREAD, '# Rest of the code\n# is unchanged')),
    ],
    ['a marked Before', join(python(OLD.replace('- 1', '- 1  # Bug')), python(FIXED_MEAN))],
    ['both versions in one block', python(join('# Before', OLD, '# After', NEW))],
    ['a diff', block(OLD.replace(/^.*- 1$/m, '-$&\n+    count = len(xs)'))],
    ['an open fence', `\`\`\`python\n${NEW}`],
    ['no fence', NEW],
  ];
  test.each(unclear)('an answer with %s is not written', (_, answer) => {
    expect(written('a.py', OLD, 'amend', answer)).toBeUndefined();
    expect(written('a.py', OLD, 'refactor', answer)).toBeUndefined();
  });

  test.each([
    ['amend', OLD.replace(/^def.*/gm, '# The list is left unchanged.\n$&')],
    ['amend', OLD.replace('max(xs) - min(xs)', 'abs(numpy.ptp(numpy.array(list(xs))))')],
    ['refactor', join('import sys', 'def mean(xs):\n    return sum(xs) / (len(xs) - 1)', SPREAD, MAIN)],
    ['refactor', join('import sys', MEAN, SPREAD, `def main():\n${MAIN.replace(/^/gm, '    ')}`, 'main()')],
  ] as const)('a whole file is written: %s %#', (intent, code) => {
    expect(written('a.py', OLD, intent, python(code))).toBe(code);
  });

  test('the whole function does not go in the place of one of its lines', () => {
    const selected = 'count = len(xs) - 1';
    expect(written('a.py', OLD, 'amend', python(FIXED_MEAN), selected)).toBeUndefined();
    expect(written('a.py', OLD, 'amend', python('count = len(xs)'), selected)).toBe('count = len(xs)');
  });

  test.each([
    ['a.go', join(python(OLD), block('package main', 'go'))],
    ['a.go', block(`package main\n${'func f() {}\n'.repeat(9)}// ... other functions`, 'go')],
    ['a.schema.json', block('{"type": "object",')],
    ['a.schema.json', join(block('{"type": "object"}', 'json'), block('{"an": "example"}', 'json'))],
  ])('%s is not made from a part or an example: %#', (path, answer) => {
    expect(readNewFile(answer, OLD, path).kind).toBe('unclear');
  });
});

test.each([
  ['a.py', 'def area(r):', 'amend', '# Gives the size of a circle.', undefined],
  ['a.py', 'def area(r)', 'amend', 'def area(r):', 'def area(r):'],
  ['a.md', 'We was late', 'proofread', 'No errors found.', undefined],
  ['a.md', 'teh', 'proofread', 'the', 'the'],
] as const)('a short text in %s, %j, is not replaced by a remark', (path, old, intent, code, expected) => {
  expect(written(path, old, intent, block(code))).toBe(expected);
});

describe('prose', () => {
  const OLD =
    '# Our trip\n\nWe goed to the lake on monday. Their was no wind.\n\nThe childs swam untill dark.';
  const NEW =
    '# Our trip\n\nWe went to the lake on Monday. There was no wind.\n\nThe children swam until dark.';

  test.each([
    NEW,
    `"${NEW}"`,
    `Here is the corrected text:\n\n${NEW}`,
    `${block(NEW)}\n\nI fixed five words.`,
  ])('the corrected text is found in %j', (answer) =>
    expect(written('a.md', OLD, 'proofread', answer)).toBe(NEW),
  );

  test.each([
    `Sure! ${NEW}`,
    `${NEW}\n\nHope this helps!`,
    `Original:\n${OLD}\n\nCorrected:\n${NEW}`,
    NEW.replace('went', '**went**'),
    block(NEW.replace(' There was no wind.', '')),
    block(`${NEW}\n\nChanges: five words.`),
    'The text has no mistakes.',
  ])('%j is not written', (answer) => expect(written('a.md', OLD, 'proofread', answer)).toBeUndefined());

  test('a translation needs a fence and all its paragraphs', () => {
    const parts = ['# 我们的旅行', '我们星期一去了湖边。没有风。', '孩子们一直游到天黑。'];
    const translated = (answer: string) => written('a.md', OLD, 'reword', answer);
    expect(translated(block(parts.join('\n\n')))).toBe(parts.join('\n\n'));
    expect(translated(parts.join('\n\n'))).toBeUndefined();
    expect(translated(block(parts.slice(0, 2).join('\n\n')))).toBeUndefined();
    expect(translated(block(parts.with(2, '[...]').join('\n\n')))).toBeUndefined();
  });

  test.each(['', 'sh'])('a document keeps a block of its own that is labelled %j', (label) => {
    const old = `You instals it so:\n\n${block('npm install', label)}\n\nThen your done with it.`;
    const now = old.replace('instals', 'install').replace('your', 'you’re');
    for (const answer of [now, block(now), `Done:\n\n${block(now, 'markdown')}`, `\`${block(now)}\``])
      expect(written('a.md', old, 'proofread', answer)).toBe(now);
    expect(written('a.md', old, 'reword', block('npm i', label))).toBeUndefined();
  });

  test.each(['', 'sh'])(
    'an unfenced text that gains a block labelled %j is not cut down to a part',
    (label) => {
      const old = `Install it:\n\n${block('npm install', label)}`;
      const now = `${old}\n\nThen run the tests:\n\n${block('npm test', label)}`;
      expect(written('a.md', old, 'change', now)).toBeUndefined();
    },
  );

  test('a command in an unfenced answer does not take the place of a sentence', () => {
    const answer = `Install it with this command:\n\n${block('npm i', 'bash')}`;
    expect(written('a.md', 'Get the package first.', 'change', answer)).toBeUndefined();
  });
});
