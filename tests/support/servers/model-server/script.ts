export interface ServerOptions {
  /** The provider to imitate, by the id of its preset. */
  preset: string;
  /** The key that it demands. Without one it takes any. */
  key?: string;
  models: string[];
  /** False for a server that allows no page to call it. */
  cors: boolean;
  /** The window that it reports for each model. */
  contextWindow?: number;
  /** Ollama has not loaded its models yet, and so names no window. */
  unloaded?: boolean;
  /** For OpenAI: the organisation may not have summaries of reasoning. */
  unverified?: boolean;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests read freely into what was sent
export type Json = any;

export interface ChatRequest {
  model: string;
  messages: Json[];
  tools?: Json[];
  [field: string]: Json;
}

export interface Gate {
  /** Settles once everything before the gate has been sent. */
  reached: Promise<void>;
  release(): void;
  pass(): Promise<void>;
}

export type Pieces = string | (string | Gate)[];
export type ErrorName =
  'key' | 'credit' | 'rate-limit' | 'overloaded' | 'unknown-model' | 'overflow' | 'too-large' | 'no-tools';

export interface Script {
  text?: Pieces;
  reasoning?: Pieces;
  /** `arguments` is an object, or the exact text to send. */
  toolCalls?: { name: string; arguments: object | Pieces; id?: string }[];
  /** Counted from the text unless given. Null reports none. */
  usage?: {
    input: number;
    output: number;
    cached?: number;
    cacheWrite?: number;
    reasoning?: number;
    cost?: number;
  } | null;
  /** `error` is the server's own, in the stream. `filter` is a content filter, which is final. */
  end?: 'length' | 'drop' | 'error' | 'filter';
  error?: ErrorName;
  status?: number;
  body?: unknown;
  /** In seconds. */
  retryAfter?: number;
  /** The exact events to stream, in place of all the above. */
  frames?: (object | string | Gate)[];
}

export type Reply = string | Script | ((request: ChatRequest) => string | Script | Promise<string | Script>);

export function gate(): Gate {
  let arrive!: () => void;
  let release!: () => void;
  const reached = new Promise<void>((resolve) => (arrive = resolve));
  const released = new Promise<void>((resolve) => (release = resolve));
  return { reached, release, pass: () => (arrive(), released) };
}

function textOf(content: Json): string {
  if (!Array.isArray(content)) return content ?? '';
  return content.map((part) => part.text ?? textOf(part.content)).join('');
}

export function systemText(request: ChatRequest): string {
  const first = request.messages?.[0];
  return textOf(request.instructions ?? request.system ?? (first?.role === 'system' ? first.content : ''));
}

/** The text of the request's last message, be it the user's or a tool result. */
export function lastText(request: ChatRequest): string {
  const last = (request.messages ?? request.input).at(-1);
  return textOf(last.content ?? last.output);
}

function piecesOf(value: object | Pieces | undefined): (string | Gate)[] {
  if (Array.isArray(value)) return value;
  const text = typeof value === 'object' ? JSON.stringify(value) : (value ?? '');
  const size = Math.max(12, Math.ceil(text.length / 200));
  return text.match(new RegExp(`[^]{1,${size}}`, 'gu')) ?? [];
}

export function whole(value: object | Pieces | undefined): string {
  return piecesOf(value)
    .filter((piece) => typeof piece === 'string')
    .join('');
}

/** One frame for each piece of text, with the gates left between them. */
export function framesOf(value: object | Pieces | undefined, frame: (piece: string) => object): object[] {
  return piecesOf(value).map((piece) => (typeof piece === 'string' ? frame(piece) : piece));
}

export function usageOf(script: Script, request: ChatRequest) {
  if (script.usage !== undefined) return script.usage;
  const tokens = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);
  return { input: tokens(request), output: tokens([script.text, script.reasoning, script.toolCalls]) };
}

let calls = 0;

/** Nine letters and digits, which every provider accepts. */
export const nextCallId = () => `tc${String(++calls).padStart(7, '0')}`;

/** A signature that holds only for the unchanged text. */
export const sign = (text: string) => `sig-${Buffer.from(text).toString('base64url')}`;

export const hasLoneSurrogate = (value: Json): boolean =>
  typeof value === 'string'
    ? /\p{Surrogate}/u.test(value)
    : Object.values(value ?? {}).some(hasLoneSurrogate);

export function unknownField(object: object, known: string): string | undefined {
  const field = Object.keys(object).find((name) => !known.split(' ').includes(name));
  return field && `Unknown field: ${field}`;
}
