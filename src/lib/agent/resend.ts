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
  for (const handler of await allHandlers(services)) {
    const request = await handler.requestForEdit?.(session, event, text);
    if (request) return request;
  }
  const { id: _id, parent: after, time: _time, kind: _kind, ...message } = event;
  return { kind: 'message', message: { ...message, text }, after };
}

/** What the composer must hold to send a message again. */
export async function textToResend(services: Services, session: Session, event: UserEvent): Promise<string> {
  const commands = (await allHandlers(services)).map((handler) => handler.commandFor?.(session, event));
  return commands.find(Boolean) ?? event.text;
}

async function allHandlers(services: Services): Promise<RequestHandler[]> {
  return (await services.features()).flatMap(({ requests = {} }) => Object.values(requests));
}
