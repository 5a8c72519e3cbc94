import type { ModelInfo } from '$lib/domain/models';
import { count, infoOf, type Row } from './rows';

/** Reads a route beside `/models`. It gives undefined if the server lacks it. */
export type Ask = <T>(path: string, headers?: Record<string, string>) => Promise<T | undefined>;

type Details = (ask: Ask, rows: Row[], key: string | undefined) => Promise<ModelInfo[]>;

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
  async ollama(ask) {
    const [all, loaded] = await Promise.all([ask<OllamaList>('../api/tags'), ask<OllamaList>('../api/ps')]);
    return (all?.models ?? []).map(({ name, capabilities, remote_host: remote }) => ({
      id: name,
      remoteHost: remote ? (URL.canParse(remote) && new URL(remote).host) || remote : undefined,
      contextWindow: count(loaded?.models?.find((model) => model.name === name)?.context_length),
      tools: capabilities?.includes('tools'),
      vision: capabilities?.includes('vision'),
      efforts: capabilities?.includes('thinking') ? ['none', 'low', 'medium', 'high'] : undefined,
    }));
  },

  async lmstudio(ask) {
    return ((await ask<LmStudioList>('../api/v1/models'))?.models ?? []).map((model) => ({
      id: model.key,
      name: model.display_name,
      contextWindow: count(model.loaded_instances?.[0]?.config?.context_length),
      vision: model.capabilities?.vision,
    }));
  },

  llamacpp: (ask, rows) =>
    Promise.all(
      rows.map(async ({ id }) => {
        // Without `autoload`, a server in router mode would load every model that it is asked about.
        const props = await ask<LlamaProps>(`../props?model=${encodeURIComponent(id)}&autoload=false`);
        return {
          id,
          contextWindow: count(props?.default_generation_settings?.n_ctx),
          vision: props?.modalities?.vision,
          tools: props?.chat_template_caps?.supports_tool_calls,
        };
      }),
    ),

  async gemini(ask, _rows, key) {
    const list = await ask<GeminiList>('../models?pageSize=1000', { 'x-goog-api-key': key ?? '' });
    return (list?.models ?? []).map((model) => ({
      id: model.name.replace(/^models\//, ''),
      name: model.displayName,
      contextWindow: count(model.inputTokenLimit),
      maxOutput: count(model.outputTokenLimit),
    }));
  },

  xai: async (ask) => ((await ask<{ models?: Row[] }>('language-models'))?.models ?? []).map(infoOf),
};

/** A server added as Custom gives itself away by the owner that it names for its models. */
export const PRESET_BY_OWNER: Record<string, string> = {
  llamacpp: 'llamacpp',
  library: 'ollama',
  organization_owner: 'lmstudio',
};
