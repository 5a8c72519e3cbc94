import { isObject, parsed } from '$lib/domain/json';
import type { ModelInfo } from '$lib/domain/models';
import type { ModelImage, ModelMessage, ModelRequest } from './model';

const CALL_ID = /^[\w-]{1,40}$/;
const SHORT_CALL_ID = /^[a-z\d]{9}$/i;
const LONE_SURROGATE = /\p{Surrogate}/gu;
const UNSEEN_IMAGE = '[An image is left out here, because this model cannot see it.]';
/** What every provider takes. A refused image would fail each later request too. */
const IMAGE_TYPE = /^image\/(png|jpeg|webp|gif)$/;
const MAX_IMAGE_BYTES = 3_900_000;

const wellFormed = (text: string): string => text.replace(LONE_SURROGATE, '\ufffd');

/**
 * Makes a history acceptable to a model, whichever models wrote it. Each message's form depends only on
 * those before it, so a longer history begins with the same bytes and prompt caches hit.
 */
export function portable(request: ModelRequest, model: ModelInfo, shortIds = false): ModelRequest {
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
        // Servers parse past calls too, so one malformed call would fail every later request.
        arguments: isObject(parsed(call.arguments)) ? wellFormed(call.arguments) : '{}',
      }));
      const reasoning = message.reasoning && wellFormed(message.reasoning);
      return text.trim() || toolCalls.length ? [{ ...message, text, reasoning, toolCalls }] : [];
    }
    const { images: all = [] } = message;
    const images = model.vision === false ? [] : all.filter(isSendable);
    const content = { text: images.length < all.length ? `${text}\n\n${UNSEEN_IMAGE}` : text, images };
    if (message.role === 'user') return [{ ...message, ...content }];
    return [{ ...message, ...content, callId: sentAs.get(message.callId) ?? message.callId }];
  });
  return { ...request, system: wellFormed(request.system), messages };
}

function isSendable({ mediaType, bytes }: ModelImage): boolean {
  return IMAGE_TYPE.test(mediaType) && bytes.length <= MAX_IMAGE_BYTES;
}
