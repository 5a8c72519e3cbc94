import { withHandle } from '$lib/base/pool';
import { excerpt } from '$lib/base/text';
import type { ModelRef } from '$lib/domain/models';
import { ModelError } from '$lib/models/model';
import type { Session } from '$lib/workspace/session';
import { askModel } from '../model-calls/ask-model';
import { ConsentDenied, helperModelWithConsent, hostToAskAbout } from '../model-calls/model-consent';
import { waitToRetry } from '../model-calls/retry';
import { blockingLimit } from '../model-calls/spend';
import { helperModelOf, modelOf } from '../model-choice';
import type { Run } from '../run';
import type { Services } from '../services';

const SYSTEM =
  'Write a title of two to five words for a conversation that starts with this message, in its language. Answer with the title alone.';
const MAX_TITLE_LENGTH = 60;
/** Reasoning counts as output, and some models cannot do without it. */
const MAX_OUTPUT = 2000;
const TIME_LIMIT_MS = 180_000;

/**
 * Has a conversation named in the background, after its first turn. If no model can, the start of the first message stays its title.
 * Where the user must be asked first, it gives the step that does so, which the run takes last.
 */
export async function suggestTitle(run: Run): Promise<(() => Promise<void>) | undefined> {
  const { services, session } = run;
  const meta = session.conversation.meta.value;
  const text = textToName(session);
  const helper = helperModelOf(meta, services.settings);
  if (!text || !helper) return undefined;

  const nameWith = (model?: ModelRef): void => void (model && writeTitle(services, session.id, model, text));
  const own = modelOf(meta, services.settings);
  if (!(await hostToAskAbout(run, helper))) nameWith(helper);
  else if (run.path.filter(({ kind }) => kind === 'user').length === 1)
    return async () => nameWith(await askForModel(run, text));
  else if (own && !(await hostToAskAbout(run, own))) nameWith(own);
  return undefined;
}

/** Undefined once the conversation has a title, or a model has tried to give it one. */
function textToName({ conversation: { meta, path, spend } }: Session): string | undefined {
  if (meta.value.title !== undefined || spend.value.some(({ purpose }) => purpose === 'title'))
    return undefined;
  return excerpt(path.value.find((event) => event.kind === 'user')?.text ?? '', 1000);
}

/** A title must not hold up the user's next message, so sending one counts as a refusal. */
async function askForModel(run: Run, text: string): Promise<ModelRef | undefined> {
  const { runs } = run.services;
  const { id, conversation } = run.session;
  const giveWay = (): void => {
    const approval = runs.states.value.get(id)?.approval;
    if (approval && conversation.inbox.value.length > 0) runs.answer(id, approval.id, { approved: false });
  };
  const subscriptions = [conversation.inbox.subscribe(giveWay), runs.states.subscribe(giveWay)];
  try {
    return await helperModelWithConsent(run, { label: 'A title', text });
  } catch (error) {
    if (error instanceof ConsentDenied) return undefined;
    throw error;
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
  }
}

function writeTitle(services: Services, id: string, model: ModelRef, text: string): Promise<void> {
  return withHandle(services.sessions.open(id), async (session) => {
    const { meta } = session.conversation;
    const answer = await askForTitle(services, session, model, text);
    const title = answer?.replace(/^(title:|[\s"'“*#`])+|[\s"'”*.`]+$/gi, '');
    const isTitle = title && title.length <= MAX_TITLE_LENGTH && !title.includes('\n');
    if (isTitle && meta.value.title === undefined) meta.update({ title });
  }).catch(() => undefined);
}

async function askForTitle(
  services: Services,
  session: Session,
  model: ModelRef,
  text: string,
): Promise<string | undefined> {
  const {
    efforts,
    thinking,
    contextWindow = Infinity,
    maxOutput: most = Infinity,
  } = services.connections.infoOf(model) ?? {};
  const maxOutput = Math.floor(Math.min(MAX_OUTPUT, contextWindow / 2, most));
  // A model that thinks within a budget does so only when it is given one.
  const effort = thinking === 'budget' ? undefined : efforts?.[0];
  const question = { purpose: 'title', model, system: SYSTEM, text, maxOutput, effort };
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  for (let attempt = 0; ; attempt++) {
    if (session.deleted.value || (await blockingLimit({ services, session }, model))) return undefined;
    try {
      return await askModel(services, session, question, signal);
    } catch (error) {
      // The user did not choose this effort, and a server may refuse it.
      if (question.effort && error instanceof ModelError && !error.transient) question.effort = undefined;
      else await waitToRetry({ signal }, error, attempt);
    }
  }
}
