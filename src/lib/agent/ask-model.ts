import type { ModelRef } from '$lib/domain/models';
import type { Session } from '$lib/workspace/session';
import type { Services } from './services';
import { recordSpend } from './spend';

export interface Question {
  /** What the cost is recorded as: "title", "summary". */
  purpose: string;
  model: ModelRef;
  system: string;
  text: string;
  maxOutput?: number;
}

/** One model call outside the transcript. Its cost counts toward the conversation. */
export async function askModel(
  services: Services,
  session: Session,
  question: Question,
  signal: AbortSignal,
): Promise<string> {
  const { purpose, model, system, text, maxOutput } = question;
  const request = { system, messages: [{ role: 'user', text } as const], tools: [], options: { maxOutput } };
  let answer = '';
  for await (const event of (await services.connections.open(model)).stream(request, signal)) {
    if (event.type === 'text') answer += event.delta;
    if (event.type === 'text-was-reasoning') answer = '';
    if (event.type === 'finish') await recordSpend({ services, session }, purpose, model, event.usage);
  }
  return answer.trim();
}
