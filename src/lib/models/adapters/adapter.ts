import type { ModelInfo } from '$lib/domain/models';
import type { Exchange } from '../http/exchange';
import type { ModelEvent, ModelRequest } from '../model';

/**
 * Sends a request in one wire protocol, and streams the reply. The request has been through `portableRequest`, and
 * the exchange turns whatever is thrown into a ModelError.
 */
export type Adapter = (
  request: ModelRequest,
  model: ModelInfo,
  exchange: Exchange,
) => AsyncIterable<ModelEvent>;
