/**
 * Keeps a local conversation local. Before it goes to a hosted model that the user did not pick for it, the run asks,
 * whatever the approval mode. The answer holds for that conversation and its children, at that host.
 */
import type { ModelRef } from '$lib/domain/models';
import { withHandle } from '$lib/domain/pool';
import type { Verdict } from '$lib/domain/run';
import { presetOf } from '$lib/models/presets';
import { giveConsent, readConsents, type Subject } from '$lib/store/consents';
import { conversationDoc } from '$lib/store/document-ids';
import type { Session } from '$lib/workspace/session';
import { ancestorsOf } from './children/log';
import { activeIn, teamOf } from './members';
import { helperModelOf, modelOf } from './model-choice';
import { RunFailure, type Run } from './run';
import type { Services } from './services';

type Place = Pick<Run, 'services' | 'session'> & Partial<Pick<Run, 'path'>>;

/** Why a model is called, in the words of the question. */
export interface Purpose {
  /** "A title" */
  label: string;
  /** The text that this call sends, where it is short enough to show. */
  text?: string;
  /** What happens if the user denies it. */
  otherwise?: string;
}

export class ConsentDenied extends RunFailure {
  constructor(
    readonly host: string,
    readonly reason?: string,
  ) {
    super('consent', `This conversation was not sent to ${host}.${reason ? ` Reason: ${reason}` : ''}`);
  }
}

/** The user's refusals by host, so that one run asks only once. */
const refusals = new WeakMap<Run, Map<string, Verdict>>();

/** The host that receives a model's requests. Undefined for a model on the user's own hardware. */
export function hostOf({ connections, settings }: Services, model: ModelRef): string | undefined {
  const info = connections.infoOf(model);
  const address = settings.connections.get(model.connection)?.baseUrl;
  return info?.local || !address ? undefined : (info?.remoteHost ?? new URL(address).host);
}

/** Whether the conversation, or one that launched it, is one that the user keeps on local models. */
export async function isKeptLocal(place: Place): Promise<boolean> {
  return (await standingsOf(place)).some(({ local }) => local);
}

/** The host that the user must be asked about before this model is called, if there is one. */
export async function hostToAskAbout(place: Place, model: ModelRef): Promise<string | undefined> {
  const standings = await standingsOf(place);
  if (!standings.some(({ local }) => local)) return undefined;
  const own = modelOf(place.session.conversation.meta.value, place.services.settings);
  // A model that was stored as local may have been one that its server passes on.
  if (own?.connection !== model.connection || own.model !== model.model)
    await place.services.connections.measure(model);
  const host = hostOf(place.services, model);
  return standings.some(({ hosts }) => hosts.includes(host)) ? undefined : host;
}

/** Asks the user if need be, and throws `ConsentDenied` if they refuse. */
export async function requireConsent(run: Run, model: ModelRef, purpose: Purpose): Promise<void> {
  const { services, session } = run;
  const host = await hostToAskAbout(run, model);
  if (!host) return;
  const verdict = refusals.get(run)?.get(host) ?? (await ask(run, model, host, purpose));
  if (!verdict.approved) {
    refusals.set(run, new Map(refusals.get(run)).set(host, verdict));
    throw new ConsentDenied(host, verdict.reason);
  }
  // A consent that full storage cannot keep is only asked for again.
  await giveConsent(services.store, { ...subjectOf(session), recipient: host }).catch(() => undefined);
}

/** The model for a title, a summary or a verdict: the one in Settings, or `own` if the user refuses that. */
export async function consentedHelper(
  run: Run,
  purpose: Purpose,
  own = modelOf(run.session.conversation.meta.value, run.services.settings),
): Promise<ModelRef | undefined> {
  const helper = helperModelOf(run.session.conversation.meta.value, run.services.settings);
  if (!helper) return undefined;
  const canFallBack = own && !(await hostToAskAbout(run, own));
  try {
    await requireConsent(run, helper, {
      ...purpose,
      ...(canFallBack && { otherwise: `If you deny this, ${own.model} is used instead.` }),
    });
    return helper;
  } catch (error) {
    if (canFallBack && error instanceof ConsentDenied) return own;
    throw error;
  }
}

async function ask(run: Run, model: ModelRef, host: string, purpose: Purpose): Promise<Verdict> {
  const verdict = await run.ask({
    tool: '',
    label: `${purpose.label} on ${host}`,
    reasons: [
      `This conversation uses a local model, and ${model.model} is a hosted one.`,
      `If you approve, all its messages and the files that are read in it may go to ${host}, now and later.`,
      ...(purpose.otherwise ? [purpose.otherwise] : []),
    ],
    detail: purpose.text ?? '',
  });
  run.show({ activity: 'Thinking' });
  return verdict;
}

function subjectOf({ id }: Session): Subject {
  return { kind: 'model', doc: conversationDoc(id), id: '' };
}

interface Standing {
  local: boolean;
  /** Where the user has agreed to send the conversation, by picking a model or by a consent. */
  hosts: (string | undefined)[];
}

/** Of a conversation, and of each that launched it. */
async function standingsOf(place: Place): Promise<Standing[]> {
  const { services, session } = place;
  const ancestors = (await ancestorsOf(services, session)).map((id) =>
    withHandle(services.sessions.open(id), (parent) => standingOf({ services, session: parent })),
  );
  return Promise.all([standingOf(place), ...ancestors]);
}

async function standingOf(place: Place): Promise<Standing> {
  const { services, session } = place;
  const { meta, tree } = session.conversation;
  const own = modelOf(meta.value, services.settings);
  const replies = tree.ofKind('assistant');
  const hasMetOnlyLocal =
    replies.some(({ model }) => isServedLocally(services, model)) &&
    replies.every(({ model }) => isServedLocally(services, model) || !hostOf(services, model));
  const ownHost = own && hostOf(services, own);
  const isOwnLocal = own !== undefined && (ownHost === undefined || isServedLocally(services, own));
  const isPicked = !isAgentsChoice(session) && (isOwnLocal || !hasMetOnlyLocal || !wasLeftOut(place));
  const consents = await readConsents(services.store, subjectOf(session));
  return {
    local: hasMetOnlyLocal || isOwnLocal,
    hosts: [...consents.map(({ recipient }) => recipient), ...(isPicked ? [ownHost] : [])],
  };
}

/** A local server also answers to names that it does not list, and its list loses a model that was removed. */
function isServedLocally({ connections, settings }: Services, model: ModelRef): boolean {
  const connection = settings.connections.get(model.connection);
  if (!connection || connections.infoOf(model)?.remoteHost) return false;
  return presetOf(connection.preset).local ?? connection.models.some(({ local }) => local);
}

/** Whether a child still has the model that it was launched with. */
function isAgentsChoice({ conversation: { meta, tree } }: Session): boolean {
  const { parent, model } = meta.value;
  if (parent === undefined) return false;
  const first = tree.ofKind('context').find(({ config }) => config)?.config?.model ?? model;
  return first?.connection === model?.connection && first?.model === model?.model;
}

/** Whether another member of the team than the conversation's own agent has the turn, or handed it over. */
function wasLeftOut({ services, session, path = session.conversation.path.value }: Place): boolean {
  const team = teamOf(session.conversation.meta.value, services.settings);
  const last = path.findLast(({ kind }) => kind === 'user' || kind === 'assistant');
  const speaker = last?.kind === 'assistant' ? last.author : activeIn(team, path);
  return speaker !== undefined && speaker.id !== team[0].id;
}
