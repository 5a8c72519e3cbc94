import { withHandle } from '$lib/domain/pool';
import { excerpt } from '$lib/domain/text';
import { askModel } from './ask-model';
import { helperModelOf } from './model-choice';
import type { Services } from './services';
import { limitInTheWay } from './spend';

const SYSTEM =
  'Write a title of two to five words for a conversation that starts with this message, in its language. Answer with the title alone.';
const MAX_TITLE_LENGTH = 60;
const TIME_LIMIT_MS = 60_000;

/** Names a conversation after its first turn. If the model cannot, the start of the first message stays its title. */
export function suggestTitle(services: Services, id: string): Promise<void> {
  return withHandle(services.sessions.open(id), async (session) => {
    const { meta, path, spend } = session.conversation;
    const first = path.value.find((event) => event.kind === 'user');
    const model = helperModelOf(meta.value, services.settings);
    const isNamed = (): boolean => meta.value.title !== undefined;
    if (!first?.text || !model || isNamed() || spend.value.some(({ purpose }) => purpose === 'title')) return;

    if (await limitInTheWay({ services, session }, model)) return;
    const question = {
      purpose: 'title',
      model,
      system: SYSTEM,
      text: excerpt(first.text, 1000),
      maxOutput: 400,
    };
    const answer = await askModel(services, session, question, AbortSignal.timeout(TIME_LIMIT_MS));
    const title = answer?.replace(/^(title:|[\s"'“*#`])+|[\s"'”*.`]+$/gi, '');
    const isTitle = title && title.length <= MAX_TITLE_LENGTH && !title.includes('\n');
    if (isTitle && !isNamed()) meta.update({ title });
  }).catch(() => undefined);
}
