/** A model, named by the connection that serves it. */
export interface ModelRef {
  connection: string;
  model: string;
}

/** US dollars per million tokens. */
interface Rates {
  input: number;
  output: number;
  cachedInput?: number;
  cacheWrite?: number;
}

export interface Price extends Rates {
  /** The rates for a whole call whose prompt is `above` so many tokens, lowest first. Only the catalogue has them. */
  tiers?: (Rates & { above: number })[];
}

/** What is known about a model. A missing field means unknown. */
export interface ModelInfo {
  id: string;
  name?: string;
  contextWindow?: number;
  maxOutput?: number;
  price?: Price;
  vision?: boolean;
  tools?: boolean;
  /** The reasoning efforts that it accepts, lowest first. `none` turns reasoning off. */
  efforts?: string[];
  temperature?: boolean;
  /** It runs on the user's own hardware. */
  local?: boolean;
  /** The host to which a local server passes its requests on, as Ollama does for its cloud models. */
  remoteHost?: string;
  /** The user gave its name, since the server does not list it. */
  typed?: boolean;
  /** How a Claude model is asked to think: as much as it sees fit, or within a number of tokens. */
  thinking?: 'adaptive' | 'budget';
}

/** A model server that the user has added. Its key is kept apart, on the device. */
export interface Connection {
  id: string;
  name: string;
  preset: string;
  baseUrl: string;
  models: ModelInfo[];
  /** Context windows that the user has set, by model. */
  windows?: Record<string, number | undefined>;
}

export interface ModelOptions {
  effort?: string;
  temperature?: number;
  topP?: number;
  maxOutput?: number;
}

/** For estimates. Counting UTF-8 bytes, and not characters, keeps them fair for other scripts than Latin. */
export const BYTES_PER_TOKEN = 4;

export interface Usage {
  /** The whole prompt, cached tokens included. */
  input: number;
  /** The whole reply, reasoning included. */
  output: number;
  cached?: number;
  cacheWrite?: number;
  reasoning?: number;
  /** US dollars, when the provider reports the cost or the price is known. */
  cost?: number;
  /** The server reported nothing, so the counts come from the length of the text. */
  estimated?: boolean;
  /** The model ran on the user's own hardware. */
  local?: boolean;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON exactly as the model wrote it, which may not parse. */
  arguments: string;
}

export type ModelErrorKind =
  | 'key'
  | 'credit'
  | 'rate-limit'
  | 'overloaded'
  | 'cors'
  | 'unreachable'
  | 'offline'
  | 'unknown-model'
  | 'overflow'
  /** The request fits the model, but not the user's plan. */
  | 'too-large'
  | 'no-tools'
  | 'no-vision'
  | 'stalled'
  | 'cut'
  | 'other';

/** A figure from the provider's account, with a label that says which one it is. */
export interface Balance {
  label: string;
  amount: number;
  currency: string;
}

/** A server's new list of models, followed by those that the user named and it still does not list. */
export function withManualModels(listed: ModelInfo[], earlier: ModelInfo[]): ModelInfo[] {
  return [...listed, ...earlier.filter(({ id, typed }) => typed && !listed.some((model) => model.id === id))];
}
