import type { ModelInfo } from '$lib/domain/models';
import { positiveNumber, modelInfoOf, type ModelRow } from './rows';

/** Fetches another of the server's routes. It resolves to undefined if that fails. */
export type FetchRoute = <T>(path: string, headers?: Record<string, string>) => Promise<T | undefined>;

type Details = (fetchRoute: FetchRoute, rows: ModelRow[], key: string | undefined) => Promise<ModelInfo[]>;

interface OllamaList {
  models?: { name: string; context_length?: number; capabilities?: string[]; remote_host?: string }[];
}

interface LmStudioList {
  models?: {
    key: string;
    display_name?: string;
    loaded_instances?: { config?: { context_length?: number } }[];
    capabilities?: { vision?: boolean };
  }[];
}

interface LlamaProps {
  default_generation_settings?: { n_ctx?: number };
  modalities?: { vision?: boolean };
  chat_template_caps?: { supports_tool_calls?: boolean };
}

interface GeminiList {
  models?: { name: string; displayName?: string; inputTokenLimit?: number; outputTokenLimit?: number }[];
}

/**
 * What `/models` leaves out, by preset. A local server's window is the one it has loaded the model with,
 * often far below the model's maximum, so it stays unknown until the model is loaded.
 */
export const DETAILS: Record<string, Details> = {
  async ollama(fetchRoute) {
    const [all, loaded] = await Promise.all([
      fetchRoute<OllamaList>('../api/tags'),
      fetchRoute<OllamaList>('../api/ps'),
    ]);
    return (all?.models ?? []).map(({ name, capabilities, remote_host: remote }) => ({
      id: name,
      remoteHost: remote ? (URL.canParse(remote) && new URL(remote).host) || remote : undefined,
      contextWindow: positiveNumber(loaded?.models?.find((model) => model.name === name)?.context_length),
      tools: capabilities?.includes('tools'),
      vision: capabilities?.includes('vision'),
      efforts: capabilities?.includes('thinking') ? ['none', 'low', 'medium', 'high'] : undefined,
    }));
  },

  async lmstudio(fetchRoute) {
    return ((await fetchRoute<LmStudioList>('../api/v1/models'))?.models ?? []).map((model) => ({
      id: model.key,
      name: model.display_name,
      contextWindow: positiveNumber(model.loaded_instances?.[0]?.config?.context_length),
      vision: model.capabilities?.vision,
    }));
  },

  llamacpp: (fetchRoute, rows) =>
    Promise.all(
      rows.map(async ({ id }) => {
        // Without `autoload`, a server in router mode would load every model that it is asked about.
        const props = await fetchRoute<LlamaProps>(`../props?model=${encodeURIComponent(id)}&autoload=false`);
        return {
          id,
          contextWindow: positiveNumber(props?.default_generation_settings?.n_ctx),
          vision: props?.modalities?.vision,
          tools: props?.chat_template_caps?.supports_tool_calls,
        };
      }),
    ),

  async gemini(fetchRoute, _rows, key) {
    const list = await fetchRoute<GeminiList>('../models?pageSize=1000', { 'x-goog-api-key': key ?? '' });
    return (list?.models ?? []).map((model) => ({
      id: model.name.replace(/^models\//, ''),
      name: model.displayName,
      contextWindow: positiveNumber(model.inputTokenLimit),
      maxOutput: positiveNumber(model.outputTokenLimit),
    }));
  },

  xai: async (fetchRoute) =>
    ((await fetchRoute<{ models?: ModelRow[] }>('language-models'))?.models ?? []).map(modelInfoOf),
};

/** Recognises a server that was added as Custom, by the `owned_by` field of its models. */
export const PRESET_BY_OWNER: Record<string, string> = {
  llamacpp: 'llamacpp',
  library: 'ollama',
  organization_owner: 'lmstudio',
};
