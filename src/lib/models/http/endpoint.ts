import type { Connection } from '$lib/domain/models';
import { presetOf, type Preset } from '../presets';

/** Everything needed to call a connection's server. */
export interface Endpoint {
  name: string;
  /** Has no slash at its end. */
  baseUrl: string;
  preset: Preset;
  key: string | undefined;
}

export function endpointOf(connection: Connection, key: string | undefined): Endpoint {
  return {
    name: connection.name,
    baseUrl: connection.baseUrl.replace(/\/+$/, ''),
    preset: presetOf(connection.preset),
    key: key || undefined,
  };
}
