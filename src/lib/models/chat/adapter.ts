import { Stream } from 'openai/streaming';
import type { Adapter } from '../adapter';
import { notAModelServer } from '../failures';
import { openaiClient } from '../openai-client';
import { readReply } from './reply';
import { chatBody } from './request';
import type { Chunk } from './wire';

export const stream: Adapter = async function* (request, model, exchange) {
  const { endpoint } = exchange;
  const client = openaiClient(exchange);
  const body = chatBody(request, model.id, endpoint.preset.dialect);
  const response = await client.post('/chat/completions', { body }).asResponse();
  const type = response.headers.get('content-type') ?? '';
  if (type.includes('html')) throw notAModelServer(endpoint);
  // Some servers ignore `stream`, and answer with the whole reply or an error.
  const chunks = type.includes('json')
    ? [(await response.json()) as Chunk]
    : Stream.fromSSEResponse<Chunk>(response, new AbortController(), client);
  yield* readReply(chunks, endpoint);
};
