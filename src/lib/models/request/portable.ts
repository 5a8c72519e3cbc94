import { isObject, parseIfJson } from '$lib/base/json';
import type { ModelMessage, ModelRequest } from '../model';
import { portableTool } from './tool-schemas';

const CALL_ID = /^[\w-]{1,40}$/;
const SHORT_CALL_ID = /^[a-z\d]{9}$/i;
const LONE_SURROGATE = /\p{Surrogate}/gu;
const ESCAPED_SURROGATE = /\\ud[89a-f]/i;

const wellFormed = (text: string): string => text.replace(LONE_SURROGATE, '\ufffd');

/**
 * Rewrites a request so that any provider accepts it, whichever models wrote its history. Each message's form
 * depends only on those before it, so a longer history begins with the same bytes and prompt caches still match.
 */
export function portableRequest(request: ModelRequest, shortIds = false): ModelRequest {
  const pattern = shortIds ? SHORT_CALL_ID : CALL_ID;
  const used = new Set<string>();
  const sentAs = new Map<string, string>();

  function claim(id: string): string {
    let sent = id;
    for (let n = used.size; !pattern.test(sent) || used.has(sent); n++)
      sent = `call${String(n).padStart(5, '0')}`;
    used.add(sent);
    sentAs.set(id, sent);
    return sent;
  }

  const messages = request.messages.flatMap((message): ModelMessage[] => {
    const text = wellFormed(message.text);
    if (message.role === 'assistant') {
      const toolCalls = (message.toolCalls ?? []).map((call) => ({
        id: claim(call.id),
        name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed',
        arguments: validArguments(call.arguments),
      }));
      const reasoning = message.reasoning && wellFormed(message.reasoning);
      return text.trim() || toolCalls.length ? [{ ...message, text, reasoning, toolCalls }] : [];
    }
    if (message.role === 'user') return [{ ...message, text }];
    return [
      {
        ...message,
        text: text.trim() ? text : '(no output)',
        callId: sentAs.get(message.callId) ?? message.callId,
      },
    ];
  });
  // Anthropic and Mistral refuse a request that ends with the model's own words.
  if (messages.at(-1)?.role === 'assistant') messages.push({ role: 'user', text: 'Go on.' });
  return { ...request, system: wellFormed(request.system), messages, tools: request.tools.map(portableTool) };
}

/** Servers parse past calls too, so one malformed call would fail every later request. */
function validArguments(text: string): string {
  const input = parseIfJson(text);
  if (!isObject(input)) return '{}';
  if (!ESCAPED_SURROGATE.test(text)) return wellFormed(text);
  return JSON.stringify(input, (_, value: unknown) =>
    typeof value === 'string' ? wellFormed(value) : value,
  );
}
