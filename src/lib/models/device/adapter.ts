import type { ChatCompletionParams } from '@wllama/wllama';
import { messageOf } from '$lib/base/errors';
import type { Adapter } from '../adapter';
import { readReply } from '../chat/reply';
import { chatBody } from '../chat/request';
import type { Chunk } from '../chat/wire';
import { refused } from '../failures';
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
        exchange.heard();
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
