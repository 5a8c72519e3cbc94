/** An empty reply, or a tool call that is written as text, would end the turn by mistake. The model is told so, and asked again. */
import { lastWholeReply } from '$lib/domain/conversation/continuation';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { Tool } from '../tool';
import type { Reply } from './reply';

export interface ReplyFault {
  /** For the model. */
  note: string;
  /** For the user, if the model does no better. */
  failure: string;
}

/** How the chat templates of open models start a call. A server that does not know the template passes it on as text. */
const CALL_MARKUP = new RegExp(
  [
    String.raw`<function=[\w.-]+>`,
    String.raw`<(?:tool_call|function_call|tool_use|toolcall)>\s*(?:[[{]|<\w|[\w.-]+\s*[\n<({])`,
    String.raw`<(?:[\w｜]+[:｜])?invoke name=`,
    String.raw`\[TOOL_(?:CALLS|REQUEST)\]`,
    String.raw`<[|｜](?:python_tag|tool[_▁]calls?[_▁a-z]*)[|｜]?>`,
    String.raw`\bto=functions\.\w`,
  ].join('|'),
  'i',
);
/** A line that starts `{"name": "read_file", "arguments":` or `read_file(path=`. */
const BARE_CALL =
  /^[ \t[]{0,8}(?:\{\s{0,20}"name":\s?"([\w-]+)",\s{0,20}"(?:arguments|parameters)"|([\w-]+)\((?:\{|\w+ ?=))/gm;
const CODE = /^[ \t>]{0,20}(`{3,}(?![^\n]*`)|~{3,})[^]*?(?:^[ \t>]{0,20}\1|(?![^]))|`[^`\n]+`/gm;

export const EMPTY_REPLY: ReplyFault = {
  note: 'Your reply was empty. If you meant to call a tool, check its name and that its arguments are valid JSON, and call it again. Otherwise answer the user.',
  failure: 'The model sent an empty reply. Let it go on, or choose another model.',
};

const CALL_AS_TEXT: ReplyFault = {
  note: 'You wrote a tool call as text, so nothing was run. Make it as a real tool call. If it was only an example, put it in a code fence.',
  failure:
    'The model writes its tool calls as text, so none was run. Its server may need the model’s tool template or parser. Let it go on, or choose another model.',
};

const CALL_WITHOUT_TOOLS: ReplyFault = {
  note: 'You wrote a tool call, but you have no tools here, so nothing was run. Answer without one.',
  failure: 'The model tried to call a tool, but has none here. Allow tools, or choose another model.',
};

/** What is wrong with a reply that made no call and ends this path, if anything is. */
export function faultInReply(
  { event, offered }: Reply,
  path: readonly ConversationEvent[],
): ReplyFault | undefined {
  if (event.end !== 'done') return undefined;
  if (!event.text.trim()) return EMPTY_REPLY;
  // The rest of a continued reply may begin inside a code fence, or inside a call.
  if (!holdsCall((lastWholeReply(path) ?? event).text, offered)) return undefined;
  return offered.length > 0 ? CALL_AS_TEXT : CALL_WITHOUT_TOOLS;
}

/** What stands in a code fence or span is an example, and never a call. */
function holdsCall(text: string, tools: Tool[]): boolean {
  const prose = text.replace(CODE, '');
  const names = [...prose.matchAll(BARE_CALL)].map(([, inJson, inCode]) => inJson ?? inCode);
  return CALL_MARKUP.test(prose) || tools.some(({ spec }) => names.includes(spec.name));
}
