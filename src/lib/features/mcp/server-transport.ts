import { isJSONRPCRequest, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

/** The code of a call whose answer broke off. It is outside the range that the protocol reserves. */
export const BROKE_OFF = -31_000;

type Sending = Parameters<StreamableHTTPClientTransport['send']>;

/** The plain transport lets a call wait out its time limit after the server has died. This one ends it. */
export class Transport extends StreamableHTTPClientTransport {
  override send(message: Sending[0], options?: Sending[1]): Promise<void> {
    if (!isJSONRPCRequest(message) || message.method !== 'tools/call') return super.send(message, options);
    const error = { code: BROKE_OFF, message: 'The answer broke off.' };
    // The client ignores this if the true answer came first.
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
