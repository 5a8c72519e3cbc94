// The model layer's entry points. Each function loads its code on first use, to keep the first screen small.
import type { Balance, Connection, ModelInfo, ModelOptions } from '$lib/domain/models';
import type { Model } from '../model';

/** The model's `finish` always has usage: estimated if the server gave none, and costed if the price is known. */
export async function openModel(
  connection: Connection,
  key: string | undefined,
  modelId: string,
): Promise<Model> {
  return (await import('./open')).openModel(connection, key, modelId);
}

/** The chat models that a server offers. It also proves the address and the key, or throws a ModelError. */
export async function listModels(
  connection: Connection,
  key: string | undefined,
  signal: AbortSignal,
): Promise<ModelInfo[]> {
  return (await import('../listing/list')).listModels(connection, key, signal);
}

/** Makes a local server load a model, so that it reports the context window. Returns the model's default options. */
export async function loadModel(
  connection: Connection,
  key: string | undefined,
  modelId: string,
  signal: AbortSignal,
): Promise<ModelOptions> {
  return (await import('../listing/load')).loadModel(connection, key, modelId, signal);
}

/** The account's balance, or undefined if the provider reports none. */
export async function fetchBalance(
  connection: Connection,
  key: string | undefined,
  signal: AbortSignal,
): Promise<Balance | undefined> {
  return (await import('./account')).fetchBalance(connection, key, signal);
}
