import type { BashOptions } from 'just-bash/browser';
import type { ScriptNetwork } from '../runtime';

/** What `curl` sends its requests through. Without `fetch`, every request fails and says why. */
export function curlTransport({ fetch: send, awaitPermission }: ScriptNetwork): BashOptions['fetch'] {
  return async (url, { method, headers, body, timeoutMs } = {}) => {
    if (!send) throw new Error('The network is off for this run.');
    if (timeoutMs) await awaitPermission?.(url);
    const signal = timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined;
    const response = await send(url, { method, headers, body, signal });
    return {
      status: response.status,
      statusText: response.statusText,
      headers: Object.fromEntries(response.headers),
      body: new Uint8Array(await response.arrayBuffer()),
      url: response.url || url,
    };
  };
}
