import * as z from 'zod';
import { parseIfJson } from '$lib/base/json';
import type { GoalVerdict } from './model';

/** A JSON object with no other inside it. */
const FLAT_OBJECT = /\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g;
const SCORE = /^(\d*[.,]?\d+) *(?:(%)|(?:\/|out of) *([1-9]\d*))?$/;
const NOTHING_MISSING = /^(none|nothing|n\/a|null|empty)\.?$/i;

const yesOrNo = z.union([z.boolean(), z.stringbool()]);
const neededSchema = z.object({ needed: yesOrNo });
const answerSchema = z.object({
  score: z.union([z.number(), z.string()]).transform((score) => `${score}`.trim()),
  complete: yesOrNo,
  missing: z
    .union([z.string(), z.array(z.string())])
    .nullish()
    .transform((missing) => [missing ?? []].flat().join('\n').trim().replace(NOTHING_MISSING, '')),
});

function objectsIn<T extends object>(answer: string, schema: z.ZodType<T>): T[] {
  return (answer.match(FLAT_OBJECT) ?? []).flatMap((json) => schema.safeParse(parseIfJson(json)).data ?? []);
}

/** Whether the judge says that some files are needed. Undefined if it does not say. */
export function readNeeded(answer: string): boolean | undefined {
  const found = objectsIn(answer, neededSchema);
  return found.length > 0 ? found.some(({ needed }) => needed) : undefined;
}

/**
 * Finds the verdict in a judge's answer, which may be wrapped in prose and fences. Undefined if it is missing or
 * ambiguous. The `lastTry` is lenient: a bare 8 counts as 8 out of 10, and "complete" with a low score as incomplete.
 */
export function readVerdict(answer: string, lastTry: boolean): GoalVerdict | undefined {
  const found = objectsIn(answer, answerSchema);
  const last = found.at(-1);
  if (!last || found.some(({ complete }) => complete !== last.complete)) return undefined;
  const [, digits, percent, outOf] = SCORE.exec(last.score) ?? [];
  const value = Number(digits?.replace(',', '.'));
  const scale = percent ? 100 : outOf ? Number(outOf) : value <= 1 ? 1 : value > 10 ? 100 : undefined;
  const score = value / (scale ?? 10);
  const contradicts = last.complete && score < 0.5;
  if (!(score <= 1) || (!lastTry && (scale === undefined || contradicts))) return undefined;
  return { score, complete: last.complete && !contradicts, missing: last.missing };
}
