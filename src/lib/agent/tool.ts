import * as z from 'zod';
import { isObject } from '$lib/base/json';
import type { ApprovalMode } from '$lib/domain/config';
import type { ToolOutcome } from '$lib/domain/conversation/events';
import type { StreamingFile, Risk } from '$lib/domain/run';
import type { ToolGroup } from '$lib/domain/tool-groups';
import type { ToolSpec } from '$lib/models/model';
import type { Session } from '$lib/workspace/session';
import type { AgentScope, Run } from './run';
import { readArguments } from './tool-arguments';

/** The string arguments of a call, as far as they have streamed. */
export type PartialInput = Partial<Record<string, string>>;

/** What a tool is told about the call that it runs. */
export interface CallContext {
  /** Set for a call that has a risk. */
  approval?: ApprovalMode;
  /** Resolves when the results of the reply's earlier calls are on the path. */
  earlierResults: Promise<unknown>;
}

interface ToolBehaviour<Input, Call> {
  /** The permission that an agent needs to be offered the tool. With `always`, it needs none. */
  group: ToolGroup | 'always';
  /** Whether a model with a small context window gets it. Such a model calls whatever it is shown, so few tools say yes. */
  inLightSet?: boolean | ((scope: AgentScope) => boolean);
  /** It changes nothing, so neighbouring calls of such tools run side by side. */
  readOnly?: boolean;
  /**
   * The tool is left out of requests while this is false, as when it needs setting up. Each change makes prompt caches
   * miss, so a tool does not wait for a file that the agent can write itself.
   */
  offered?(scope: AgentScope): boolean;
  /** What the call sets out to do: "Editing app.py". */
  activity(input: PartialInput, session: Session): string;
  /** The file that the call is writing, to be shown in the canvas as it streams. */
  streamingFile?(input: PartialInput): StreamingFile | undefined;
  /** Reads what the arguments refer to. `risk` and `run` then both get the result, so what runs is what was approved. */
  prepare?(input: Input, run: Run): Promise<Call>;
  /** A tool that has this can be made to wait for approval. */
  risk?(call: Call, run: Run): Promise<Risk | undefined> | Risk | undefined;
  /** Remembers that the user approved a `trustable` risk for good. */
  trust?(run: Run): Promise<void>;
  /** The message of an error that it throws goes to the model, so it should say how to correct the call. */
  run(call: Call, run: Run, context: CallContext): Promise<ToolOutcome> | ToolOutcome;
}

export interface Tool extends ToolBehaviour<unknown, unknown> {
  spec: ToolSpec;
  /** How it is described in the light set, if more simply. A call in either form is accepted. */
  lightSpec?: ToolSpec;
  /** Where a plugin's tool sends its calls. Its name alone does not say, since names are numbered as they come. */
  target?: string;
  /** Reads a call's arguments, and throws if they do not fit the schema. */
  parse(json: string): unknown;
}

type InputOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface ToolDefinition<Shape extends z.ZodRawShape, Call> extends ToolBehaviour<InputOf<Shape>, Call> {
  name: string;
  description: string;
  input: Shape;
  /** Arguments that models send unasked. They are read, but not offered. */
  unlisted?: string[];
  light?: { description: string; input: z.ZodRawShape };
}

export const editsSchema = z.array(z.object({ old_text: z.string(), new_text: z.string() })).min(1);

export function defineTool<Shape extends z.ZodRawShape, Call = InputOf<Shape>>({
  name,
  description,
  input,
  unlisted = [],
  light,
  ...behaviour
}: ToolDefinition<Shape, Call>): Tool {
  const schema = z.object(input);
  const listed = Object.entries(input).filter(([key]) => !unlisted.includes(key));
  const spec = specOf(name, description, Object.fromEntries(listed));
  return {
    ...behaviour,
    spec,
    lightSpec: light && specOf(name, light.description, light.input),
    parse(json) {
      const result = schema.safeParse(withoutNulls(readArguments(json, spec.parameters)));
      if (result.success) return result.data;
      throw new Error(
        `The arguments of ${name} are wrong:\n${z.prettifyError(result.error)}\nSend the call again.`,
      );
    },
  };
}

export function findTool(tools: Tool[], name: string): Tool | undefined {
  return tools.find(({ spec }) => spec.name === name);
}

function specOf(name: string, description: string, input: z.ZodRawShape): ToolSpec {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(z.object(input), {
    io: 'input',
    override: dropImpliedBounds,
  });
  return { name, description, parameters };
}

function dropImpliedBounds({ jsonSchema }: { jsonSchema: { maximum?: number } }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
}

/** Models often send null for an argument that they mean to leave out. */
function withoutNulls(input: unknown): unknown {
  if (!isObject(input)) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}
