import type { ModelInfo } from '$lib/domain/models';
import type { Exchange } from './exchange';
import type { ModelEvent, ModelRequest } from './model';

/** Speaks one wire protocol. The request is already portable, and the exchange explains whatever is thrown. */
export type Adapter = (
  request: ModelRequest,
  model: ModelInfo,
  exchange: Exchange,
) => AsyncIterable<ModelEvent>;
