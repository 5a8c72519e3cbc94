export type Protocol = 'chat' | 'responses' | 'anthropic' | 'device';

/** How a Chat Completions server departs from what most of them accept. */
export interface Dialect {
  /** It names the output limit `max_completion_tokens`. */
  completionCap?: boolean;
  /** It rejects `stream_options`, and reports usage unasked. */
  noStreamOptions?: boolean;
  /** Call ids must be nine letters or digits. */
  shortIds?: boolean;
  /** A user message may not follow a tool result. */
  replyAfterTools?: boolean;
  /** Each step's first call must carry a thought signature. */
  signedCalls?: boolean;
  /** Every assistant message must carry `reasoning_content`, and `thinking` turns reasoning off. */
  alwaysReasoning?: boolean;
  /** Effort goes in a `reasoning` object, and prompt caching must be asked for. */
  router?: boolean;
}

/** A provider's limits on pictures, where they are stricter than the defaults. */
export interface PictureLimits {
  /** The most pictures in one request. */
  count?: number;
  /** The most bytes of all the pictures in one request. */
  bytes?: number;
  /** The smallest width or height, in pixels. */
  minSide?: number;
}

export interface Preset {
  id: string;
  name: string;
  baseUrl: string;
  protocol: Protocol;
  dialect?: Dialect;
  pictures?: PictureLimits;
  /** Where to get a key. A preset that has this needs one. */
  keyPage?: string;
  /** It runs on the user's own hardware, so it may be slow and costs nothing. */
  local?: boolean;
  /** How to let pages call the server. `{origin}` stands for the app's origin. */
  allowOrigin?: string;
  /** The model to start with, if the account has it. */
  model?: string;
  /** The image models to suggest. A preset with this field can generate images, even if the list is empty. */
  imageModels?: string[];
}

const CUSTOM: Preset = {
  id: 'custom',
  name: 'Custom',
  baseUrl: '',
  protocol: 'chat',
  allowOrigin: 'The server must allow requests from {origin} (CORS).',
  imageModels: [],
};

export const PRESETS: Preset[] = [
  {
    id: 'openai',
    name: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    protocol: 'responses',
    keyPage: 'https://platform.openai.com/api-keys',
    model: 'gpt-6.2-sol',
    imageModels: ['gpt-image-2.6-flare', 'gpt-image-2'],
  },
  {
    id: 'anthropic',
    name: 'Anthropic',
    baseUrl: 'https://api.anthropic.com',
    protocol: 'anthropic',
    keyPage: 'https://platform.claude.com/settings/keys',
    model: 'claude-sonnet-5-6',
  },
  {
    id: 'gemini',
    name: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    protocol: 'chat',
    dialect: { signedCalls: true },
    keyPage: 'https://aistudio.google.com/apikey',
    model: 'gemini-flash-latest',
    imageModels: ['gemini-2.5-flash-image'],
  },
  {
    id: 'openrouter',
    name: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    protocol: 'chat',
    dialect: { completionCap: true, router: true },
    pictures: { count: 20, minSide: 32 },
    keyPage: 'https://openrouter.ai/settings/keys',
    model: 'openrouter/free',
    imageModels: [],
  },
  {
    id: 'deepseek',
    name: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    protocol: 'chat',
    dialect: { alwaysReasoning: true },
    keyPage: 'https://platform.deepseek.com/api_keys',
    model: 'deepseek-flash',
  },
  {
    id: 'groq',
    name: 'Groq',
    baseUrl: 'https://api.groq.com/openai/v1',
    protocol: 'chat',
    dialect: { completionCap: true },
    pictures: { count: 3, bytes: 2_900_000, minSide: 32 },
    keyPage: 'https://console.groq.com/keys',
    model: 'openai/gpt-oss-120b',
  },
  {
    id: 'mistral',
    name: 'Mistral',
    baseUrl: 'https://api.mistral.ai/v1',
    protocol: 'chat',
    dialect: { noStreamOptions: true, shortIds: true, replyAfterTools: true },
    pictures: { count: 8 },
    keyPage: 'https://console.mistral.ai/api-keys',
    model: 'mistral-medium-latest',
  },
  {
    id: 'xai',
    name: 'xAI',
    baseUrl: 'https://api.x.ai/v1',
    protocol: 'chat',
    dialect: { completionCap: true },
    pictures: { minSide: 32 },
    keyPage: 'https://console.x.ai',
    model: 'grok-4.7',
    imageModels: ['grok-imagine-image'],
  },
  {
    id: 'ollama',
    name: 'Ollama',
    baseUrl: 'http://localhost:11434/v1',
    protocol: 'chat',
    local: true,
    allowOrigin: 'Start Ollama with OLLAMA_ORIGINS={origin} so that it allows this app.',
  },
  {
    id: 'lmstudio',
    name: 'LM Studio',
    baseUrl: 'http://localhost:1234/v1',
    protocol: 'chat',
    local: true,
    allowOrigin: 'Turn on “Enable CORS” in LM Studio’s server settings, or run lms server start --cors.',
  },
  {
    id: 'llamacpp',
    name: 'llama.cpp',
    baseUrl: 'http://localhost:9931/v1',
    protocol: 'chat',
    local: true,
    allowOrigin: 'If llama-server runs with --cors-origins, add {origin}. Older builds listen on port 8080.',
  },
  {
    id: 'vllm',
    name: 'vLLM',
    baseUrl: 'http://localhost:8000/v1',
    protocol: 'chat',
    local: true,
    allowOrigin:
      'If vLLM runs with --allowed-origins, add {origin}. Tools need --enable-auto-tool-choice and --tool-call-parser.',
  },
  CUSTOM,
  { id: 'device', name: 'This device', baseUrl: '', protocol: 'device', local: true },
];

/** A preset that this version does not know is treated as any OpenAI-compatible server. */
export function presetOf(id: string): Preset {
  return PRESETS.find((preset) => preset.id === id) ?? CUSTOM;
}

export function originAdvice(preset: Preset): string | undefined {
  return preset.allowOrigin?.replace('{origin}', globalThis.location?.origin ?? 'this app’s address');
}
