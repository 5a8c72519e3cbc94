import { createHash } from 'node:crypto';
import type { Provider } from './providers';
import { unknownField, type Json, type Script, type ServerOptions } from './script';

/** A teal PNG of 3 by 2 pixels, which every image model draws. */
const PICTURE =
  'iVBORw0KGgoAAAANSUhEUgAAAAMAAAACCAIAAAASFvFNAAAAEElEQVR4nGPgz8uAIAY4CwAzqgVf9MvXwAAAAABJRU5ErkJggg==';

/** Far above any effective window, as a local model's maximum is. */
const MAXIMUM = 262_144;
const yes = { supported: true };

type Answer = Script & { open?: boolean; location?: string };

function modelRow(id: string, { preset, contextWindow: size }: ServerOptions): object {
  const rows: Record<string, object> = {
    custom: { context_length: size },
    anthropic: {
      max_input_tokens: size,
      max_tokens: 32_000,
      capabilities: {
        image_input: yes,
        effort: { low: yes, high: yes },
        thinking: { types: { adaptive: yes } },
      },
    },
    gemini: { id: `models/${id}` },
    openrouter: {
      context_length: size,
      pricing: { prompt: '0.000003', completion: '0.000015' },
      architecture: { input_modalities: ['text', 'image'], output_modalities: ['text'] },
      supported_parameters: ['tools', 'temperature'],
    },
    deepseek: { context_window: size },
    groq: { context_window: size, active: true },
    mistral: {
      max_context_length: size,
      capabilities: { completion_chat: true, function_calling: true, vision: true },
    },
    xai: { context_length: size },
    ollama: { owned_by: 'library' },
    lmstudio: { owned_by: 'organization_owner' },
    llamacpp: { owned_by: 'llamacpp', meta: { n_ctx_train: MAXIMUM } },
    vllm: { max_model_len: size },
  };
  return { id, object: 'model', ...rows[preset] };
}

function draw(body: Json, { preset }: ServerOptions, provider: Provider): Answer {
  const unasked = preset === 'openai' || preset === 'openrouter';
  const fault = unknownField(body, `model prompt n ${unasked ? '' : 'response_format'}`);
  if (fault) return { status: 400, body: provider.errorBody(fault) };
  const picture = unasked || body.response_format === 'b64_json' ? { b64_json: PICTURE } : { url: 'expired' };
  return { body: { data: [picture], usage: preset === 'openrouter' ? { cost: 0.04 } : undefined } };
}

/** The code that sign-in hands out is the challenge itself, so the server needs no memory. */
function signIn({ searchParams }: URL): Answer {
  const callback = new URL(searchParams.get('callback_url')!);
  callback.searchParams.set('code', searchParams.get('code_challenge')!);
  return { open: true, status: 302, location: callback.href };
}

function tradeCode(body: Json, { key }: ServerOptions, provider: Provider): Answer {
  const proved = createHash('sha256').update(body.code_verifier).digest('base64url') === body.code;
  return proved
    ? { open: true, body: { key } }
    : { open: true, status: 403, body: provider.errorBody('Invalid code') };
}

/** Answers the routes beside chat. One that is `open` needs no key. */
export function sideRoute(
  url: URL,
  body: Json,
  options: ServerOptions,
  provider: Provider,
): Answer | undefined {
  const { base } = provider;
  const { preset, contextWindow: size } = options;
  const each = (row: (id: string) => object) => ({ body: { models: options.models.map(row) } });
  const list = () => ({
    open: preset === 'openrouter',
    body: { object: 'list', data: options.models.map((id) => modelRow(id, options)) },
  });
  const common = {
    [`${base}/models`]: list,
    [`${base}/images/generations`]: () => draw(body, options, provider),
  };
  const routes: Record<string, Record<string, () => Answer>> = {
    anthropic: { '/v1/models': list },
    gemini: {
      ...common,
      '/v1beta/models': () => each((id) => ({ name: `models/${id}`, inputTokenLimit: size })),
    },
    openrouter: {
      '/api/v1/models': list,
      '/api/v1/key': () => ({ body: { data: { limit: 10, limit_remaining: 7.5, usage: 2.5 } } }),
      '/api/v1/images': () => draw(body, options, provider),
      '/api/v1/images/models': () => ({ body: { data: [{ id: 'test-painter' }] } }),
      '/api/v1/auth/keys': () => tradeCode(body, options, provider),
      '/auth': () => signIn(url),
    },
    deepseek: {
      ...common,
      '/user/balance': () => ({ body: { balance_infos: [{ currency: 'CNY', total_balance: '110.00' }] } }),
    },
    xai: {
      ...common,
      '/v1/language-models': () =>
        each((id) => ({ id, prompt_text_token_price: 30_000, completion_text_token_price: 150_000 })),
    },
    ollama: {
      ...common,
      '/api/tags': () =>
        each((name) => ({
          name,
          capabilities: ['tools', 'vision'],
          details: { context_length: MAXIMUM },
          ...(name.startsWith('remote-') && { remote_model: 'large', remote_host: 'https://cloud.test:443' }),
        })),
      '/api/ps': () =>
        options.unloaded ? { body: { models: [] } } : each((name) => ({ name, context_length: size })),
      '/api/show': () => ({ body: { parameters: 'stop           "<|im_end|>"\ntemperature    0.6' } }),
      '/api/generate': () => {
        options.unloaded = false;
        return { body: { model: body.model, response: '', done: true, done_reason: 'load' } };
      },
    },
    lmstudio: {
      ...common,
      '/api/v1/models': () =>
        each((key) => ({
          key,
          max_context_length: MAXIMUM,
          loaded_instances: [{ config: { context_length: size } }],
        })),
    },
    llamacpp: { ...common, '/props': () => ({ body: { default_generation_settings: { n_ctx: size } } }) },
  };
  return (routes[preset] ?? common)[url.pathname]?.();
}
