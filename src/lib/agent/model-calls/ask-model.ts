import type { ModelRef, Usage } from '$lib/domain/models';
import type { ModelImage } from '$lib/models/model';
import type { Session } from '$lib/workspace/session';
import type { Services } from '../services';
import { recordSpend, usageUntil } from './spend';

export interface ModelQuery {
  /** What the cost is recorded as: "title", "summary". */
  purpose: string;
  model: ModelRef;
  system: string;
  text: string;
  images?: ModelImage[];
  maxOutput?: number;
  effort?: string;
}

/**
 * One model call outside the transcript. Its cost counts toward the conversation, even if it breaks off.
 * Undefined when the output limit cut the answer, since a part of one would pass for the whole.
 */
export async function askModel(
  services: Services,
  session: Session,
  question: ModelQuery,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { connections } = services;
  const { purpose, model, system, text, images, maxOutput, effort } = question;
  const request = {
    system,
    messages: [{ role: 'user', text, images } as const],
    tools: [],
    options: { maxOutput, effort },
  };
  let answer = '';
  let written = 0;
  let usage: Usage | undefined;
  try {
    for await (const event of (await connections.open(model)).stream(request, signal)) {
      if ('delta' in event) written += event.delta.length;
      if (event.type === 'text') answer += event.delta;
      if (event.type === 'text-was-reasoning') answer = '';
      if (event.type === 'finish') usage = event.usage;
      if (event.type === 'finish' && event.end === 'length') return undefined;
    }
    return answer.trim();
  } catch (error) {
    usage ??= usageUntil(error, services, model, request, written);
    throw error;
  } finally {
    await recordSpend({ services, session }, purpose, model, usage);
  }
}
