import type { BashOptions } from 'just-bash/browser';

/** What `curl` sends its requests through. Without `send`, every request fails and says why. */
export function curlTransport(send: typeof fetch | undefined): BashOptions['fetch'] {
  return async (url, { method, headers, body, timeoutMs } = {}) => {
    if (!send) throw new Error('The network is off for this run.');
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
