import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { isObject, parseIfJson } from '$lib/base/json';
import type { Endpoint } from '../../http/endpoint';
import { cutShort, notAModelServer } from '../../http/failures';
import { DONE, type Chunk } from './wire';

/**
 * Reads a response as chunks, and ends with DONE if the server said that the reply is complete. The format is
 * detected from the content, since gateways mislabel it, and some servers ignore `stream` and send one JSON object.
 */
export async function* chunksOf({ body }: Response, endpoint: Endpoint): AsyncGenerator<Chunk> {
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  /** All that has come, until it proves to be a stream of events. */
  let plain: string | undefined = '';

  for (let ended = false; !ended;) {
    const text = (await reader?.read())?.value;
    ended = text === undefined;
    // The last event may lack its blank line.
    parser.feed(text ?? '\n\n');
    plain = plain === undefined || events.length > 0 ? undefined : plain + (text ?? '');
    for (const { event, data } of events.splice(0)) {
      if (data.trim() === '[DONE]') return yield DONE;
      const chunk = parseIfJson(data);
      if (event === 'error') yield { error: chunk };
      else if (isObject(chunk)) yield chunk;
      // Anything else only keeps the connection alive.
      else if (data.trimStart().startsWith('{')) throw cutShort(endpoint);
    }
  }
  if (plain === undefined || /^\s*(:|$)/.test(plain)) return;
  const whole: unknown = [parseIfJson(plain)].flat()[0];
  if (!isObject(whole) || !(whole.choices || whole.error)) throw notAModelServer(endpoint);
  yield* [whole, DONE];
}
