import * as z from 'zod';
import type { GoalVerdict } from '$lib/domain/goals';

/** A JSON object with no other inside it. */
const FLAT_OBJECT = /\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g;
const SCORE = /^(\d*[.,]?\d+) *(?:(%)|(?:\/|out of) *([1-9]\d*))?$/;
const NOTHING = /^(none|nothing|n\/a|null|empty)\.?$/i;

const answerSchema = z.object({
  score: z.union([z.number(), z.string()]).transform((score) => `${score}`.trim()),
  complete: z.union([z.boolean(), z.stringbool()]),
  missing: z
    .union([z.string(), z.array(z.string())])
    .nullish()
    .transform((missing) => [missing ?? []].flat().join('\n').trim().replace(NOTHING, '')),
});

function parse(json: string): z.output<typeof answerSchema> | [] {
  try {
    return answerSchema.parse(JSON.parse(json));
  } catch {
    return [];
  }
}

/**
 * The verdict in a judge's answer, which may be wrapped in prose and fences. Undefined unless it has one meaning.
 * On the `lastTry`, a bare 8 is taken to be out of ten, and "complete" with a low score to be incomplete.
 */
export function readVerdict(answer: string, lastTry: boolean): GoalVerdict | undefined {
  const found = (answer.match(FLAT_OBJECT) ?? []).flatMap(parse);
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
