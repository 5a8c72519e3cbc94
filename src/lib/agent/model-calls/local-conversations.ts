/** A local conversation is one that uses, or began with, a model on the user's own hardware. This finds which hosts it may go to. */
import { withHandle } from '$lib/base/pool';
import type { AssistantEvent } from '$lib/domain/conversation/events';
import type { ModelRef } from '$lib/domain/models';
import { presetOf } from '$lib/models/presets';
import { readConsents, type Subject } from '$lib/store/device/consents';
import { conversationDoc } from '$lib/store/documents/document-ids';
import type { Session } from '$lib/workspace/session';
import { ancestorsOf } from '../ancestors';
import { activeAgentIn, teamOf } from '../members';
import { modelOf, profileOf } from '../model-choice';
import type { ViewedScope } from '../run';
import type { Services } from '../services';

interface Privacy {
  local: boolean;
  /** Where the user has agreed to send the conversation, by picking a model or by a consent. */
  hosts: string[];
}

/** The host that receives a model's requests. Undefined for a model on the user's own hardware. */
export function hostOf({ connections, settings }: Services, model: ModelRef): string | undefined {
  const info = connections.infoOf(model);
  const address = settings.connections.get(model.connection)?.baseUrl;
  return info?.local || !address ? undefined : (info?.remoteHost ?? new URL(address).host);
}

export function subjectOf({ id }: Session): Subject {
  return { kind: 'model', doc: conversationDoc(id), id: '' };
}

/** Takes in the conversations that launched this one. It is local if any of them is. */
export async function privacyOf(scope: ViewedScope): Promise<Privacy> {
  const { services, session } = scope;
  const ancestors = (await ancestorsOf(services, session)).map((id) =>
    withHandle(services.sessions.open(id), (parent) => ownPrivacyOf({ services, session: parent })),
  );
  const all = await Promise.all([ownPrivacyOf(scope), ...ancestors]);
  return { local: all.some(({ local }) => local), hosts: all.flatMap(({ hosts }) => hosts) };
}

/** Whether this model would take a conversation that began local to a host that the user has not written to in it. */
export function wouldLeave(scope: ViewedScope, model: ModelRef): boolean {
  const { services, session } = scope;
  if (!isHosted(services, model) || !beganLocal(scope)) return false;
  const host = hostOf(services, model);
  return !session.conversation.tree
    .ofKind('assistant')
    .some((reply) => hostOf(services, reply.model) === host && wasAddressed(scope, reply));
}

async function ownPrivacyOf(scope: ViewedScope): Promise<Privacy> {
  const { services, session } = scope;
  const own = modelOf(session.conversation.meta.value, services.settings);
  const picked = own && isPicked(scope, own) ? hostOf(services, own) : undefined;
  const consents = await readConsents(services.store, subjectOf(session));
  return {
    local: (own !== undefined && !isHosted(services, own)) || beganLocal(scope),
    hosts: [...consents.map(({ recipient }) => recipient), ...(picked ? [picked] : [])],
  };
}

/** Whether the user chose to send the conversation to its own model. One that only a profile names was not chosen. */
function isPicked(scope: ViewedScope, own: ModelRef): boolean {
  if (isAgentsChoice(scope.session)) return false;
  if (!wouldLeave(scope, own)) return true;
  return scope.session.conversation.meta.value.model !== undefined && !wasLeftOut(scope);
}

function beganLocal({ services, session }: ViewedScope): boolean {
  const replies = session.conversation.tree.ofKind('assistant');
  const first = replies.find(({ model }) => isServedLocally(services, model) || isHosted(services, model));
  return first !== undefined && !isHosted(services, first.model);
}

/** Whether a reply is the conversation's own agent answering the user. */
function wasAddressed({ services, session }: ViewedScope, { author, parent }: AssistantEvent): boolean {
  const { meta, tree } = session.conversation;
  if (!author) return true;
  if (author.id !== profileOf(meta.value, services.settings).id) return false;
  return tree.pathTo(parent).findLast(isMessage)?.kind === 'user';
}

/** Whether another member of the team than the conversation's own agent has the turn, or handed it over. */
function wasLeftOut({ services, session, path = session.conversation.path.value }: ViewedScope): boolean {
  const team = teamOf(session.conversation.meta.value, services.settings);
  const last = path.findLast(isMessage);
  const speaker = last?.kind === 'assistant' ? last.author : activeAgentIn(team, path);
  return speaker !== undefined && speaker.id !== team[0].id;
}

/** Whether a child still has the model that it was launched with. */
function isAgentsChoice({ conversation: { meta, tree } }: Session): boolean {
  const { parent, model } = meta.value;
  if (parent === undefined) return false;
  const first = tree.ofKind('context').find(({ config }) => config)?.config?.model ?? model;
  return first?.connection === model?.connection && first?.model === model?.model;
}

function isMessage({ kind }: { kind: string }): boolean {
  return kind === 'user' || kind === 'assistant';
}

function isHosted(services: Services, model: ModelRef): boolean {
  return hostOf(services, model) !== undefined && !isServedLocally(services, model);
}

/** A local server also answers to names that it does not list, and its list loses a model that was removed. */
function isServedLocally({ connections, settings }: Services, model: ModelRef): boolean {
  const connection = settings.connections.get(model.connection);
  if (!connection || connections.infoOf(model)?.remoteHost) return false;
  return presetOf(connection.preset).local ?? connection.models.some(({ local }) => local);
}
