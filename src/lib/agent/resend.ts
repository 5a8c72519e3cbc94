/** Sending a message again. One that was sent as a command, such as `/goal`, is sent as that command again. */
import type { InboxRequest } from '$lib/domain/conversation/conversation';
import type { UserEvent } from '$lib/domain/conversation/events';
import type { Session } from '$lib/workspace/session';
import type { RequestHandler } from './feature';
import type { Services } from './services';

/** The request for another version of a message. */
export async function requestForEdit(
  services: Services,
  session: Session,
  event: UserEvent,
  text: string,
): Promise<InboxRequest> {
  for (const kind of await messageKinds(services)) {
    const request = await kind.requestForEdit?.(session, event, text);
    if (request) return request;
  }
  const { id: _id, parent: after, time: _time, kind: _kind, ...message } = event;
  return { kind: 'message', message: { ...message, text }, after };
}

/** What the composer must hold to send a message again. */
export async function textToResend(services: Services, session: Session, event: UserEvent): Promise<string> {
  const commands = (await messageKinds(services)).map((kind) => kind.commandFor?.(session, event));
  return commands.find(Boolean) ?? event.text;
}

async function messageKinds(services: Services): Promise<NonNullable<RequestHandler['message']>[]> {
  const handlers = (await services.features()).flatMap(({ requests = {} }) => Object.values(requests));
  return handlers.flatMap(({ message }) => message ?? []);
}
