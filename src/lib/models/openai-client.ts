import { OpenAI } from 'openai/client';
import type { Exchange } from './exchange';

export function openaiClient({ endpoint, fetch }: Exchange): OpenAI {
  return new OpenAI({
    baseURL: endpoint.baseUrl,
    // The SDK insists on a key, and a null header keeps the stand-in from being sent.
    apiKey: endpoint.key ?? 'none',
    defaultHeaders: endpoint.key ? {} : { Authorization: null },
    dangerouslyAllowBrowser: true,
    maxRetries: 0,
    logLevel: 'off',
    fetch,
  });
}
