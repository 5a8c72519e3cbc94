import { bearer } from '../../http/exchange';
import type { Adapter } from '../adapter';
import { chunksOf } from './chunks';
import { readReply } from './reply';
import { chatBody } from './request';

/** The Chat Completions adapter. It avoids OpenAI's SDK, which hides whether a stream ended with `[DONE]`. */
export const stream: Adapter = async function* (request, model, { endpoint, fetch }) {
  const response = await fetch(`${endpoint.baseUrl}/chat/completions`, {
    method: 'POST',
    headers: { ...bearer(endpoint), 'content-type': 'application/json' },
    body: JSON.stringify(chatBody(request, model.id, endpoint.preset.dialect)),
  });
  yield* readReply(chunksOf(response, endpoint), endpoint);
};
