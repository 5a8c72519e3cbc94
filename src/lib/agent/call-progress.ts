import { JSONParser } from '@streamparser/json';
import { throttle } from '$lib/domain/async';
import type { ToolCall } from '$lib/domain/models';
import type { Session } from '$lib/workspace/session';
import type { Run } from './run';
import type { PartialInput, Tool } from './tools/tool';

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

function findTool(tools: Tool[], name: string): Tool | undefined {
  return tools.find(({ spec }) => spec.name === name);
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

/** What a call sets out to do: "Editing app.py". */
export function labelOf(call: ToolCall, tools: Tool[], session: Session): string {
  const { fields } = new PartialArguments().add(outlineOf(call.arguments));
  return findTool(tools, call.name)?.activity(fields, session) ?? `Calling ${call.name}`;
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
      this.run.show({ activity: tool.activity(fields, this.run.session), draft: tool.draft?.(fields) });
  }
}
