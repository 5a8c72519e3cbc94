import { activeConfig } from './members';
import { modelOf } from './model-choice';
import type { Run } from './run';

const MAX_RESULT_CHARACTERS = 24_000;

/** How many characters one tool result may have: as many as the window has tokens, which fills about a quarter of it. */
export function resultRoom({ services, session, path }: Run): number {
  const { settings } = services;
  const meta = session.conversation.meta.value;
  const model = modelOf(activeConfig(meta, path, settings), settings);
  const window = model && services.connections.infoOf(model)?.contextWindow;
  return Math.min(MAX_RESULT_CHARACTERS, window ?? Infinity);
}
