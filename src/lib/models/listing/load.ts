import type { Connection, ModelOptions } from '$lib/domain/models';
import { endpointOf } from '../http/endpoint';
import { fetchJson } from '../http/exchange';
import { fetchRows, serverOf } from './list';

const LOAD_TIMEOUT_SECONDS = 600;
/** What Ollama's own API uses for a model that sets neither. */
const OLLAMA_DEFAULTS = { temperature: 0.8, top_p: 0.9 };

/**
 * Has Ollama load a model, and gives the model's own sampling settings. Its Chat Completions route replaces those with 1
 * unless the request names them. Other servers are left alone.
 */
export async function loadModel(
  connection: Connection,
  key: string | undefined,
  model: string,
  signal: AbortSignal,
): Promise<ModelOptions> {
  const endpoint = endpointOf(connection, key);
  const rows = endpoint.preset.id === 'custom' ? await fetchRows(endpoint, signal) : [];
  if (serverOf(endpoint, rows) !== 'ollama') return {};
  // With no prompt, this only loads.
  const body = { model, stream: false };
  await fetchJson(endpoint, '../api/generate', signal, { body, timeoutSeconds: LOAD_TIMEOUT_SECONDS });
  const { parameters = '' } = await fetchJson<{ parameters?: string }>(endpoint, '../api/show', signal, {
    body: { model },
  });
  const read = (name: keyof typeof OLLAMA_DEFAULTS): number =>
    Number(new RegExp(`^${name} +([\\d.]+)$`, 'm').exec(parameters)?.[1] ?? OLLAMA_DEFAULTS[name]);
  return { temperature: read('temperature'), topP: read('top_p') };
}
