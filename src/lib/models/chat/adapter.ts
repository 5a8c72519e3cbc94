import type { Adapter } from '../adapter';
import { bearer } from '../exchange';
import { chunksOf } from './chunks';
import { readReply } from './reply';
import { chatBody } from './request';

/** It does without OpenAI's SDK, which hides whether a stream ended with `[DONE]` or just ended. */
export const stream: Adapter = async function* (request, model, { endpoint, fetch }) {
  const response = await fetch(`${endpoint.baseUrl}/chat/completions`, {
    method: 'POST',
    headers: { ...bearer(endpoint), 'content-type': 'application/json' },
    body: JSON.stringify(chatBody(request, model.id, endpoint.preset.dialect)),
  });
  yield* readReply(chunksOf(response, endpoint), endpoint);
};
