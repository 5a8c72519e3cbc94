import type { ImageRef } from '$lib/domain/conversation/events';
import type { ModelMessage } from '$lib/models/model';

/** A message for the model, before its pictures are loaded. They are still named by hash. */
export type HistoryMessage<M = ModelMessage> = M extends ModelMessage
  ? Omit<M, 'images'> & { images?: ImageRef[] }
  : never;
