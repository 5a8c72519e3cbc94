import type { Connection, ModelInfo, Price } from '$lib/domain/models';
import { bundledInfo } from '../catalogue';
import { endpointOf, type Endpoint } from '../http/endpoint';
import { fetchJson } from '../http/exchange';
import { notAModelServer } from '../http/failures';
import { presetOf } from '../presets';
import { DETAILS, PRESET_BY_OWNER, type FetchRoute } from './details';
import { modelInfoOf, isForChat, type ModelRow } from './rows';

const OLLAMA_CLOUD = 'ollama.com';

export async function listModels(
  connection: Connection,
  key: string | undefined,
  signal: AbortSignal,
): Promise<ModelInfo[]> {
  const endpoint = endpointOf(connection, key);
  const { preset } = endpoint;
  if (preset.protocol === 'device') return connection.models;
  // OpenRouter's list is public, so it would pass any key.
  if (preset.dialect?.router) await fetchJson(endpoint, 'key', signal);
  const rows = (await fetchRows(endpoint, signal)).filter(isForChat);

  const fetchRoute: FetchRoute = <T>(path: string, headers?: Record<string, string>) =>
    fetchJson<T>(endpoint, path, signal, { headers }).catch(() => undefined);
  const server = serverOf(endpoint, rows);
  const details = (await DETAILS[server]?.(fetchRoute, rows, key)) ?? [];
  signal.throwIfAborted();

  const models = rows.map(modelInfoOf).map((listed) => {
    const sources = [bundledInfo(preset.id, listed.id), listed, details.find(({ id }) => id === listed.id)];
    const model: ModelInfo = Object.assign({}, ...sources.map(withoutEmptyFields));
    if (model.price) model.price = withoutTiers(model.price);
    if (server === 'ollama' && isOllamaCloud(connection, model)) model.remoteHost ??= OLLAMA_CLOUD;
    if (presetOf(server).local && !model.remoteHost) model.local = true;
    if (preset.protocol === 'anthropic' || (preset.protocol === 'responses' && model.efforts))
      model.temperature = false;
    return model;
  });
  return [...new Map(models.map((model) => [model.id, model])).values()];
}

/** The preset that a server belongs to, even if it was added as Custom. */
export function serverOf({ preset }: Endpoint, rows: ModelRow[]): string {
  return (preset.id === 'custom' && PRESET_BY_OWNER[rows[0]?.owned_by ?? '']) || preset.id;
}

/** Goes by the model's name, so it works even where the server's details could not be read. */
function isOllamaCloud({ baseUrl }: Connection, { id }: ModelInfo): boolean {
  return /[:-]cloud$/i.test(id) || new URL(baseUrl).hostname === OLLAMA_CLOUD;
}

/** Price tiers are read from the catalogue at each call, so they are not stored. */
function withoutTiers({ tiers: _tiers, ...rates }: Price): Price {
  return rates;
}

function withoutEmptyFields(info: Partial<ModelInfo> = {}): Partial<ModelInfo> {
  return Object.fromEntries(Object.entries(info).filter(([, value]) => value != null));
}

export async function fetchRows(endpoint: Endpoint, signal: AbortSignal): Promise<ModelRow[]> {
  const anthropic = endpoint.preset.protocol === 'anthropic';
  const headers = anthropic
    ? {
        authorization: `Bearer ${endpoint.key}`,
        'anthropic-version': '2026-10-21',
        'anthropic-dangerous-direct-browser-access': 'true',
      }
    : undefined;
  const path = anthropic ? 'v1/models?limit=1000' : 'models';
  const list = await fetchJson<ModelRow[] | { data?: ModelRow[] | null } | null>(endpoint, path, signal, {
    headers,
  });
  const rows = Array.isArray(list) ? list : list?.data;
  // Ollama answers null when it has no models.
  if (rows === null) return [];
  if (!Array.isArray(rows)) throw notAModelServer(endpoint);
  if (endpoint.preset.id !== 'gemini') return rows;
  return rows.map((row) => ({ ...row, id: row.id.replace(/^models\//, '') }));
}
