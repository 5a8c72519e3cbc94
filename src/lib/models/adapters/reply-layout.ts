import type { ToolCall } from '$lib/domain/models';
import type { ModelMessage } from '../model';

/**
 * One entry in a reply's layout, which is the stored order of its reasoning, text and tool calls. Signed reasoning
 * is valid only in its original place. Text and calls are stored as references to the message, and not as copies.
 */
export type Slot<Item> = { thought: Item } | { text: number; item?: Item } | { call: true; item?: Item };

type Part<Item> = { thought: Item } | { text: string; item?: Item } | { call: ToolCall; item?: Item };

/** The parts of a stored reply. Without a layout that fits it, they are its text and then its calls. */
export function replyParts<Item>(message: Extract<ModelMessage, { role: 'assistant' }>): Part<Item>[] {
  const calls = [...(message.toolCalls ?? [])];
  const layout = Array.isArray(message.replay) ? (message.replay as Slot<Item>[]) : [];
  const length = layout.reduce((sum, slot) => sum + ('text' in slot ? slot.text : 0), 0);
  const fits =
    length === message.text.length && layout.filter((slot) => 'call' in slot).length === calls.length;
  const slots: Slot<Item>[] = fits
    ? layout
    : [{ text: message.text.length }, ...calls.map(() => ({ call: true as const }))];
  let at = 0;
  const parts = slots.flatMap((slot): Part<Item>[] => {
    if ('thought' in slot) return [slot];
    if ('call' in slot) return calls.splice(0, 1).map((call) => ({ ...slot, call }));
    const text = message.text.slice(at, (at += slot.text));
    return text.trim() ? [{ ...slot, text }] : [];
  });
  // Providers refuse reasoning that nothing follows.
  return parts.slice(0, parts.findLastIndex((part) => !('thought' in part)) + 1);
}
