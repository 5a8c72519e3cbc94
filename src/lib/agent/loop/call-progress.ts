import { JSONParser } from '@streamparser/json';
import { throttle } from '$lib/base/async';
import type { LabelledToolCall } from '$lib/domain/conversation/events';
import type { ToolCall } from '$lib/domain/models';
import type { Session } from '$lib/workspace/session';
import type { Run } from '../run';
import { findTool, type PartialInput, type Tool } from '../tool';

const SHOW_EVERY_MS = 60;
const LABEL_SOURCE_LENGTH = 500;

/** Collects the top-level strings of a JSON object as it arrives. It is for display: running a call parses strictly. */
class PartialArguments {
  readonly fields: PartialInput = {};
  readonly #parser = new JSONParser({ emitPartialTokens: true, emitPartialValues: true, paths: ['$.*'] });

  constructor() {
    this.#parser.onValue = ({ key, value }) => {
      if (typeof key === 'string' && typeof value === 'string') this.fields[key] = value;
    };
    this.#parser.onError = () => undefined;
  }

  add(text: string): this {
    if (!this.#parser.isEnded) this.#parser.write(text);
    return this;
  }
}

/** A label needs only the start of each string, and the streaming parser is slow on a whole file. */
function outlineOf(json: string): string {
  try {
    return JSON.stringify(
      JSON.parse(json, (_, value: unknown) =>
        typeof value === 'string' ? value.slice(0, LABEL_SOURCE_LENGTH) : value,
      ),
    );
  } catch {
    return json;
  }
}

/** Models also write a name in another letter case, or after a namespace, as in `functions.read_file`. */
function resolveTool(tools: Tool[], name: string): Tool | undefined {
  const plain = (text: string): string => text.replace(/^.*[.:]|[\s_-]/g, '').toLowerCase();
  const alike = tools.filter(({ spec }) => plain(spec.name) === plain(name));
  return alike.length === 1 ? alike[0] : findTool(tools, name);
}

/** A call under its tool's own name, with what it sets out to do: "Editing app.py". */
export function labelled(call: ToolCall, tools: Tool[], session: Session): LabelledToolCall {
  const tool = resolveTool(tools, call.name);
  if (!tool) return { ...call, label: `Calling ${call.name}` };
  const { fields } = new PartialArguments().add(outlineOf(call.arguments));
  return { ...call, name: tool.spec.name, label: tool.activity(fields, session) };
}

/** Shows the tool call that the model is writing: its label, and the file as it fills in. */
export class CallProgress {
  readonly #calls = new Map<number, PartialArguments>();
  readonly #show = throttle(SHOW_EVERY_MS, () => this.#showLatest());
  #latest: { tool: Tool | undefined; fields: PartialInput } | undefined;

  constructor(
    readonly run: Run,
    readonly tools: Tool[],
  ) {}

  add({ index, name, delta }: { index: number; name: string; delta: string }): void {
    const call = this.#calls.get(index) ?? new PartialArguments();
    this.#calls.set(index, call);
    this.#latest = { tool: findTool(this.tools, name), fields: call.add(delta).fields };
    this.#show.schedule();
  }

  end(): void {
    this.#show.cancel();
  }

  #showLatest(): void {
    const { tool, fields = {} } = this.#latest ?? {};
    if (tool)
      this.run.show({
        activity: tool.activity(fields, this.run.session),
        streamingFile: tool.streamingFile?.(fields),
      });
  }
}
