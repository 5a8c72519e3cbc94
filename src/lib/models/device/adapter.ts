import type { ChatCompletionParams } from '@wllama/wllama';
import { messageOf } from '$lib/base/errors';
import type { Adapter } from '../adapters/adapter';
import { readReply } from '../adapters/chat/reply';
import { chatBody } from '../adapters/chat/request';
import type { Chunk } from '../adapters/chat/wire';
import { refused } from '../http/failures';
import { ModelError } from '../model';
import { withEngine } from './engine';

/** wllama is llama.cpp's server in a worker, so it takes and gives Chat Completions. */
export const stream: Adapter = function (request, model, exchange) {
  const { signal, endpoint } = exchange;
  const body = chatBody(request, model.id) as unknown as ChatCompletionParams;
  const chunks = new ReadableStream<Chunk>({
    start(output) {
      // Stop takes effect at once, while the worker finishes its batch.
      signal.addEventListener('abort', () => output.error(signal.reason));
      const onData = (chunk: unknown): void => {
        exchange.resetTimeout();
        output.enqueue(chunk as Chunk);
      };
      withEngine(model.id, (engine) =>
        engine.createChatCompletion({ ...body, stream: true, abortSignal: signal, onData }),
      )
        .then(() => output.close())
        .catch((error) =>
          output.error(error instanceof ModelError ? error : refused(endpoint, { body: messageOf(error) })),
        );
    },
  });
  return readReply(iterate(chunks), endpoint);
};

/** Safari cannot iterate over a stream itself. */
async function* iterate<T>(source: ReadableStream<T>): AsyncGenerator<T> {
  const reader = source.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}
