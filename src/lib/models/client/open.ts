import type { Connection, ModelInfo } from '$lib/domain/models';
import { lostSecretMessage } from '$lib/domain/secrets/address-secrets';
import { isRedacted } from '$lib/domain/secrets/redaction';
import type { Adapter } from '../adapters/adapter';
import { priceOf } from '../catalogue';
import { endpointOf } from '../http/endpoint';
import { Exchange } from '../http/exchange';
import { cutShort } from '../http/failures';
import type { Model } from '../model';
import type { Protocol } from '../presets';
import { fitPictures } from '../request/pictures';
import { portableRequest } from '../request/portable';
import { estimatedUsage, priced } from '../usage';

const ADAPTERS: Record<Protocol, () => Promise<{ stream: Adapter }>> = {
  chat: () => import('../adapters/chat/adapter'),
  responses: () => import('../adapters/responses'),
  anthropic: () => import('../adapters/anthropic'),
  device: () => import('../device/adapter'),
};

export async function openModel(connection: Connection, key: string | undefined, id: string): Promise<Model> {
  if (isRedacted(connection.baseUrl)) throw new Error(lostSecretMessage(connection.name, 'connection'));
  const endpoint = endpointOf(connection, key);
  const info: ModelInfo = connection.models.find((model) => model.id === id) ?? { id };
  const price = priceOf(connection.preset, info);
  const { protocol, dialect, pictures } = endpoint.preset;
  const { stream: adapter } = await ADAPTERS[protocol]();
  return {
    async *stream(request, signal) {
      const messages = await fitPictures(request.messages, info, pictures);
      const sent = portableRequest({ ...request, messages }, dialect?.shortIds);
      const exchange = new Exchange(endpoint, signal);
      let written = 0;
      try {
        for await (const event of adapter(sent, info, exchange)) {
          signal.throwIfAborted();
          if (event.type === 'finish') {
            yield {
              ...event,
              usage: event.usage ? priced(event.usage, price) : estimatedUsage(request, written, price),
            };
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
