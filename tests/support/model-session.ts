import { onTestFinished } from 'vitest';
import type { Connection } from '$lib/domain/models';
import { listModels, openModel } from '$lib/models/client';
import type { ModelImage, ModelMessage, ModelRequest } from '$lib/models/model';
import { MODEL, startModelServer } from './servers/model-server';
import type { ServerOptions } from './servers/model-server/script';

export const KEY = 'sk-dummy-1234';

const READ = { name: 'read', description: 'Reads a file.', parameters: { type: 'object', properties: {} } };

export type Session = Awaited<ReturnType<typeof connect>>;

/** The start of a PNG, which says its size, filled up to `length` bytes. */
export function picture(width = 64, height = 64, length = 33): ModelImage {
  const bytes = Buffer.alloc(length);
  bytes.write('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return { mediaType: 'image/png', bytes: new Uint8Array(bytes) };
}

export const ask = (text: string): ModelMessage[] => [{ role: 'user', text }];

/** For unit tests: a server that imitates a preset, a connection to it, and `send`, which gathers one reply. */
export async function connect(preset: string, options: Partial<ServerOptions> = {}) {
  const server = await startModelServer({ preset, key: KEY, ...options });
  onTestFinished(() => server.close());
  const connection: Connection = { id: 'one', name: 'Provider', preset, baseUrl: server.url, models: [] };
  connection.models = await listModels(connection, KEY, new AbortController().signal);

  async function send(
    messages: ModelMessage[],
    rest: Partial<ModelRequest> = {},
    signal = new AbortController().signal,
  ) {
    const model = await openModel(connection, KEY, options.models?.[0] ?? MODEL);
    const reply = { text: '', reasoning: '', streamedArguments: [] as string[], fragments: 0 };
    for await (const event of model.stream(
      { system: 'Be brief.', messages, tools: [READ], ...rest },
      signal,
    )) {
      if (event.type === 'finish') return { ...reply, ...event };
      if (event.type === 'tool-call' && event.delta) reply.fragments++;
      if (event.type === 'text-was-reasoning') Object.assign(reply, { reasoning: reply.text, text: '' });
      else if (event.type !== 'tool-call') reply[event.type] += event.delta;
      else reply.streamedArguments[event.index] = (reply.streamedArguments[event.index] ?? '') + event.delta;
    }
    throw new Error('The stream ended without finishing.');
  }
  return { server, connection, send };
}
