import type { Connection } from '$lib/domain/models';
import { endpointOf } from '../endpoint';
import { fetchJson } from '../exchange';
import { fetchRows, serverOf } from './list';

const LOAD_SECONDS = 600;

/** Ollama loads a model when it is asked to generate without a prompt. Other servers are left alone. */
export async function loadModel(
  connection: Connection,
  key: string | undefined,
  model: string,
  signal: AbortSignal,
): Promise<void> {
  const endpoint = endpointOf(connection, key);
  const rows = endpoint.preset.id === 'custom' ? await fetchRows(endpoint, signal) : [];
  if (serverOf(endpoint, rows) !== 'ollama') return;
  const body = { model, stream: false };
  await fetchJson(endpoint, '../api/generate', signal, { body, patience: LOAD_SECONDS });
}
