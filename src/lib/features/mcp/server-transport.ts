import { isJSONRPCRequest, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

/** The error code for a call whose response stream ended early. It is outside the range that the protocol reserves. */
export const STREAM_ENDED_CODE = -31_000;

type SendArguments = Parameters<StreamableHTTPClientTransport['send']>;

/** Fails a call as soon as its response stream ends without an answer. The SDK's transport would wait for the timeout. */
export class Transport extends StreamableHTTPClientTransport {
  override send(message: SendArguments[0], options?: SendArguments[1]): Promise<void> {
    if (!isJSONRPCRequest(message) || message.method !== 'tools/call') return super.send(message, options);
    const error = { code: STREAM_ENDED_CODE, message: 'The answer broke off.' };
    // The client ignores this if the true answer came first.
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
