import type { Provider } from './providers';
import type { Json, Script, ServerOptions } from './script';

/** Answers the routes beside chat. One that is `open` needs no key. */
export function sideRoute(
  url: URL,
  _body: Json,
  options: ServerOptions,
  provider: Provider,
): (Script & { open?: boolean }) | undefined {
  if (url.pathname !== `${provider.base}/models`) return;
  return {
    body: {
      object: 'list',
      data: options.models.map((id) => ({ id, context_length: options.contextWindow })),
    },
  };
}
