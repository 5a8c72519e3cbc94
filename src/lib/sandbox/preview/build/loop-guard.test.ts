import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { parse } from 'acorn';
import { describe, expect, test } from 'vitest';
import { CHECK, FUEL, GUARD_TEXT, withoutSteps, withSteps } from '../loop-step';
import { loopGuards } from './loop-guard';

function guarded(code: string): string {
  const insertions = loopGuards(parse(code, { ecmaVersion: 'latest' }));
  const ends = [...insertions.map(({ at }) => at), code.length];
  return ends
    .map((end, index) => code.slice(ends[index - 1], end) + (insertions[index]?.text ?? ''))
    .join('');
}

/** Runs guarded code with a check that throws from step `limit` on, and waits for the promises that it makes. */
function run(code: string, limit = Infinity): { value: unknown; steps: number } {
  let steps = 0;
  const check = (): void => {
    if (++steps >= limit) throw new Error('Stopped');
  };
  const options = { timeout: 20_000, microtaskMode: 'afterEvaluate' } as const;
  const value: unknown = runInNewContext(
    guarded(code),
    { [FUEL]: 0, [CHECK]: check, [GUARD_TEXT]: withSteps },
    options,
  );
  return { value, steps };
}

const sourceOf = (name: string): string => readFileSync(createRequire(import.meta.url).resolve(name), 'utf8');

test.each([
  'while (true) {}',
  'while (true);',
  'do;while (true)',
  'do{}while(1)',
  'for (;;) continue',
  'a: b: for (;;) for (;;) continue a',
  'for (const x of { [Symbol.iterator]: () => ({ next: Object }) });',
  'const list = [1]; for (const x of list) list.push(x)',
  '[...(function* () { while (true) yield })()]',
  'for (;;) try { while (true); } catch {}',
  'for (;;) try { for (;;); } finally { continue }',
  'function again() { try { again() } catch { again() } } again()',
  'const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(200)',
  '(() => {while (true);})()',
  '(() => { for (let i = 0; i < 10; i--); })()',
  '(() => { for (var i = 0; i < 2; i++) for (let j = 0; j < 1; j++) i = 0 })()',
  '(() => { const list = []; for (let i = 0; i <= list.length; i++) list[i] = 0 })()',
  'class A { static { for (;;); } }',
  'new (class { field = (() => { for (;;); })() })',
  '(({ a = (() => { for (;;); })() }) => {})({})',
  '`${(() => { for (;;); })()}`',
  '(async () => { while (true) await 0 })().catch(Object)',
  '(async () => { for await (const x of (async function* () { for (;;) yield })()); })().catch(Object)',
  'const next = () => { Promise.resolve().then(next, next).catch(Object) }; next()',
  'eval("while (true) {}")',
  'eval("do {} while (1)")',
  `eval("// it's endless\\nfor (let i = Math.abs(0); i < 1; i--);")`,
  'new Function("n", "for (;;) n++")(0)',
  'Function("return () => { for (; ; ); }")()()',
])('ends %s', (code) => {
  expect(run(`try { ${code} } catch {}`, 100).steps).toBeGreaterThanOrEqual(100);
});

describe.each([
  '(function () { "use strict"; return this })()',
  '(function () {"a"\n"use strict"\nreturn this })()',
  '(function () {"use strict"})()',
  '(function () { 0; "use strict"; return typeof this })()',
  '1; for (const x of [2, 3]) x',
  '1; while (false);',
  'do { 4; break } while (true)',
  'if (false) while (false) 1; else 2',
  'for (const x of [1]) if (!x) 1; else 2',
  'const add = a => b => {}\n[5].at(0)',
  'let n = 1; const up = () => n++\n(n)',
  '(() => ({ a: 1 }))().a + (() => (1, 2))() + (()=>.5)()',
  'const f = () => {}, { g = function () {} } = {}; [f.name, g.name, (() => class {})().name].join()',
  'class A extends Array { size = 2; constructor() { super() } get one() { return 1 } } new A().size + new A().one',
  'const all = []; for (let i = 0; i < 3; i++) all.push(() => i); all.map((f) => f()).join()',
  'for (const x of [1]) { function hoisted() { return x } } hoisted()',
  ...[0, 1, 1022, 1023, 1024, 2046, 5000].flatMap((n) =>
    [
      `for (let i = (0), last = ${n}; i < last; i++) { if (i % 2) continue; sum += i }`,
      `for (var i = 0; (sum++ < 0 || i < 9999); i++) if (i === ${n}) break`,
      `let i = 0; if (sum) while (true); else while (i++ < ${n}) sum += i`,
      `rows: for (let y = 0; y < 3; y++)for (let x = 0; x < 9999; x++) if (x > ${n}) continue rows; else sum++`,
      `for (var i = 0; (sum++, i < 9999) && i >= 0; i++) if (i === ${n}) break`,
      `own: for (let i = 0; i < ${n}; i++) { sum++; continue own }`,
      `let i; for ((i = 0); i < ${n}; i++) sum++; for (; sum++, i > 0; ) i--`,
    ].map((loop) => `(function () { let sum = 0; ${loop}; return sum })()`),
  ),
  '(function (own) { return eval("own * 2") })(4)',
  'eval(7) + eval(("1", "2")) + eval() + eval(...["3"]) + eval(eval("`4`")) + typeof eval(() => 5)',
  `eval('"while (a)" + "for (;;)" /* while ( */ + ({ while() { return 1 } }).while()')`,
  `eval('let n = 0; for (const x of [1, 2]) n += x; for (let a = ";"; n < 9; ) n++; while (n++, n < 12); n')`,
  'new Function("a", "b", "for (;;) if (++a > b) return a")(1, 5)',
  'with ({ a: 7 }) for (const x of [1]) a',
])('%s', (code) => {
  test('means the same, also where the guard is absent', () => {
    const expected: unknown = runInNewContext(code);
    expect(run(code).value).toBe(expected);
    expect(runInNewContext(guarded(code))).toBe(expected);
    expect(withoutSteps(guarded(code))).toBe(code);
  });
});

test('a guarded parser gives the same tree, and keeps its lines', () => {
  const acorn = sourceOf('acorn');
  const text = sourceOf('acorn-walk');
  const code = `${acorn}; JSON.stringify(acorn.parse(${JSON.stringify(text)}, { ecmaVersion: 2020 }))`;
  const { value, steps } = run(code);
  expect(steps).toBeGreaterThan(10_000);
  expect(value === runInNewContext(code)).toBe(true);
  expect(guarded(acorn).split('\n')).toHaveLength(acorn.split('\n').length);
  expect(withoutSteps(guarded(acorn)) === acorn).toBe(true);
});
