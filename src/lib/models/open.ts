import type { Connection, ModelInfo, Price, Usage } from '$lib/domain/models';
import type { Adapter } from './adapter';
import { endpointOf } from './endpoint';
import { Exchange } from './exchange';
import { cutShort } from './failures';
import { portable } from './history';
import type { Model, ModelRequest } from './model';
import type { Protocol } from './presets';

const ADAPTERS: Record<Protocol, () => Promise<{ stream: Adapter }>> = {
  chat: () => import('./chat/adapter'),
  responses: () => import('./responses'),
  anthropic: () => import('./anthropic'),
  device: () => import('./device/adapter'),
};

const CHARACTERS_PER_TOKEN = 4;

export async function openModel(connection: Connection, key: string | undefined, id: string): Promise<Model> {
  const endpoint = endpointOf(connection, key);
  const info: ModelInfo = connection.models.find((model) => model.id === id) ?? { id };
  const { stream: adapter } = await ADAPTERS[endpoint.preset.protocol]();
  return {
    async *stream(request, signal) {
      const exchange = new Exchange(endpoint, signal);
      let written = 0;
      try {
        for await (const event of adapter(
          portable(request, info, endpoint.preset.dialect?.shortIds),
          info,
          exchange,
        )) {
          signal.throwIfAborted();
          if (event.type === 'finish') {
            yield { ...event, usage: priced(event.usage ?? estimate(request, written), info.price) };
            return;
          }
          if ('delta' in event) written += event.delta.length;
          yield event;
        }
        throw cutShort(endpoint);
      } catch (error) {
        throw exchange.explain(error);
      } finally {
        exchange.close();
      }
    },
  };
}

/** For a reply that was stopped or cut after this many characters, and so reported nothing. */
export function unfinishedUsage(request: ModelRequest, written: number, price: Price | undefined): Usage {
  return priced(estimate(request, written), price);
}

function estimate({ system, tools, messages }: ModelRequest, written: number): Usage {
  let read = system.length + JSON.stringify(tools).length;
  for (const message of messages) {
    read += message.text.length;
    if (message.role === 'assistant')
      for (const call of message.toolCalls ?? []) read += call.arguments.length;
  }
  return {
    input: Math.ceil(read / CHARACTERS_PER_TOKEN),
    output: Math.ceil(written / CHARACTERS_PER_TOKEN),
    estimated: true,
  };
}

function priced(usage: Usage, price: Price | undefined): Usage {
  if (usage.cost !== undefined || !price) return usage;
  const { input, output, cached = 0, cacheWrite = 0 } = usage;
  const perMillion =
    (input - cached - cacheWrite) * price.input +
    cached * (price.cachedInput ?? price.input) +
    cacheWrite * (price.cacheWrite ?? price.input) +
    output * price.output;
  return { ...usage, cost: perMillion / 1e6 };
}
