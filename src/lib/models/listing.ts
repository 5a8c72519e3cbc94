import type { Connection, ModelInfo } from '$lib/domain/models';
import { endpointOf } from './endpoint';
import { fetchJson } from './exchange';

export async function listModels(
  connection: Connection,
  key: string | undefined,
  signal: AbortSignal,
): Promise<ModelInfo[]> {
  const { data } = await fetchJson<{ data: { id: string; context_length?: number }[] }>(
    endpointOf(connection, key),
    'models',
    signal,
  );
  return data.map((row) => ({ id: row.id, contextWindow: row.context_length }));
}
