import type { ModelInfo } from '$lib/domain/models';
import { activeConfig } from './members';
import { modelOf } from './model-choice';
import type { Run } from './run';
import { firstTokens } from './tokens';

const MAX_RESULT_CHARACTERS = 24_000;
const MAX_WINDOW_SHARE = 0.3;

/** What is known of the model whose turn it is. */
export function modelInfoOf({ services, session, path }: Run): ModelInfo | undefined {
  const { settings } = services;
  const model = modelOf(activeConfig(session.conversation.meta.value, path, settings), settings);
  return model && services.connections.infoOf(model);
}

/** That model's context window. An unknown one is endless. */
export function windowOf(run: Run): number {
  return modelInfoOf(run)?.contextWindow ?? Infinity;
}

/**
 * How many characters one tool result may have: as many as the window has tokens, which in prose fills about a quarter of it.
 * Given the text, it allows fewer where they make more tokens, as numbers do. `share` is for a part of a result.
 */
export function maxResultLength(run: Run, text = '', share = 1): number {
  const window = windowOf(run);
  const room = Math.round(Math.min(MAX_RESULT_CHARACTERS, window) * share);
  const start = text.slice(0, room);
  const { length } = firstTokens(start, window * MAX_WINDOW_SHARE * share);
  return length < start.length ? length : room;
}
