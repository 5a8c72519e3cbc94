import { firstTokens } from './compaction/tokens';
import { activeConfig } from './members';
import { modelOf } from './model-choice';
import type { Run } from './run';

const MAX_RESULT_CHARACTERS = 24_000;
const MAX_WINDOW_SHARE = 0.3;

/**
 * How many characters one tool result may have: as many as the window has tokens, which in prose fills about a quarter of it.
 * Given the text, it allows fewer where they make more tokens, as numbers do. `share` is for a part of a result.
 */
export function resultRoom({ services, session, path }: Run, text = '', share = 1): number {
  const { settings } = services;
  const meta = session.conversation.meta.value;
  const model = modelOf(activeConfig(meta, path, settings), settings);
  const window = (model && services.connections.infoOf(model)?.contextWindow) ?? Infinity;
  const room = Math.round(Math.min(MAX_RESULT_CHARACTERS, window) * share);
  const start = text.slice(0, room);
  const { length } = firstTokens(start, window * MAX_WINDOW_SHARE * share);
  return length < start.length ? length : room;
}
