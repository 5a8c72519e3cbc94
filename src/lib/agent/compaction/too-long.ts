/** A new message that the window cannot hold, even with nothing else in it. */
import { encodeText } from '$lib/base/text';
import type { ConversationEvent, NewEvent, OmissionEvent, UserEvent } from '$lib/domain/conversation/events';
import { upload } from '$lib/workspace/files/upload';
import { EXCERPT_TOKENS } from '../prompt/model-history';
import { historyOf } from '../prompt/request';
import type { Setup } from '../prompt/setup';
import type { Run } from '../run';
import { tokensInEvents, TOKENS_PER_MESSAGE, tokensIn } from '../tokens';
import { messagesIn, tokensInMessages } from './fit-history';
import { serverMessageIn } from './rejection';
import { tokenBudget } from './token-budget';

type Path = readonly ConversationEvent[];

export const MESSAGE_FILE = 'message.txt';

/** The room that a message has, in tokens, or the words in which a provider refused it. */
export type Limit = number | string;

const count = (tokens: number): string => Math.round(tokens).toLocaleString('en');

/** The messages that must go whole, longest first, and their size together. */
export function unansweredMessages(path: Path, setup: Setup): { events: UserEvent[]; size: number } {
  const blocks = historyOf(path, setup).filter(({ waiting }) => waiting);
  const events = blocks
    .map(({ event }) => event as UserEvent)
    .sort((a, b) => tokensInEvents([b]) - tokensInEvents([a]));
  return { events, size: tokensInMessages(messagesIn(blocks)) };
}

/** An AI Action's answer replaces its text, so the model has to see all of that. Nothing is gained on a short message. */
export function canBeSavedAsFile(event: UserEvent): boolean {
  return !event.target && tokensInEvents([event]) > 2 * EXCERPT_TOKENS;
}

export function describeTooLong(size: number, limit: Limit, { info, tools }: Setup): string {
  const name = info.name ?? info.id;
  const said = typeof limit === 'string' ? serverMessageIn(limit) : '';
  const room =
    typeof limit === 'number' ? `and ${name} has room for ${count(limit)}` : `more than ${name} accepts`;
  const asFile = tools.some(({ spec }) => spec.name === 'read_file')
    ? 'As a file, the model can read it in parts.'
    : 'This model cannot read files here, so it would get only a small part of one.';
  return `This message has about ${count(size)} tokens, ${room}. ${asFile} A model with a larger window could take it whole. ${said}`.trim();
}

/** What to tell the user about a text that they are about to send, if it is too long and would fit as a file. */
export function checkLength(text: string, path: Path, setup: Setup): string | undefined {
  const room = tokenBudget(setup.info.contextWindow ?? Infinity, path, setup).message;
  const size = tokensIn(text) + TOKENS_PER_MESSAGE;
  return size > room && room > 2 * EXCERPT_TOKENS ? describeTooLong(size, room, setup) : undefined;
}

/** Why a message cannot be sent when making a file of it is no help. */
export function describeNoRoom(event: UserEvent | undefined, fixed: number, { info }: Setup): string {
  const window = `the window of ${info.name ?? info.id}, which has ${count(info.contextWindow ?? 0)} tokens`;
  return event?.target
    ? `The text for this action does not fit in ${window}. Select less of it, or choose a model with a larger window.`
    : `The instructions and tools take about ${count(fixed)} tokens, and leave too little of ${window}. Shorten the instructions, switch tools off, or choose a model with a larger window.`;
}

/** Saves a message's text in the workspace, where its attachments are already, and gives the event that says so. */
export async function saveMessageAsFile(
  run: Run,
  { id, text }: UserEvent,
  { model }: Setup,
): Promise<NewEvent<OmissionEvent>> {
  const isLong = tokensIn(text) > EXCERPT_TOKENS;
  const path = isLong
    ? (await upload(run.session.workspace, MESSAGE_FILE, encodeText(text), 'attachment')).path
    : undefined;
  const message = path
    ? `Your message was too long for ${model.model}. It was saved as ${path}, and the model was given its start and its end.`
    : `The attachments were too long for ${model.model}. It was given their names, and any picture that fits.`;
  return { kind: 'omission', cause: 'too-long', model, message, filed: { event: id, path } };
}
