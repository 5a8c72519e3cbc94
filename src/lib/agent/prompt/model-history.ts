import type {
  ConversationEvent,
  OmissionEvent,
  SummaryEvent,
  UserEvent,
} from '$lib/domain/conversation/events';
import { omissionsIn, compactedHistory } from '$lib/domain/conversation/summaries';
import type { ModelRef } from '$lib/domain/models';
import { clipToTokens } from '../shorten';

type Path = readonly ConversationEvent[];

/** How much of a message that was saved as a file still goes as text. */
export const EXCERPT_TOKENS = 300;

const WITHHELD =
  'Something is left out here, because the provider refused it. Any call in it was carried out.';

interface ModelHistory {
  summary?: SummaryEvent;
  /** In the form that this model gets. Each keeps its id. */
  events: Path;
  /** The ids of those that go as text alone. */
  plain: ReadonlySet<string>;
}

function omissionsFor(path: Path, { connection, model }: ModelRef): OmissionEvent[] {
  return omissionsIn(path).filter(
    (each) => each.model.connection === connection && each.model.model === model,
  );
}

/** What one model is sent of a path, after the summary in force and the omissions that were made for it. */
export function historyForModel(path: Path, model: ModelRef): ModelHistory {
  const { summary, events } = compactedHistory(path);
  const omissions = omissionsFor(path, model);
  const withheld = new Set(omissions.flatMap((each) => each.withheld ?? []));
  const filed = new Map(omissions.map((each) => [each.filed?.event, each.filed]));
  return {
    summary: summary && withheld.has(summary.id) ? { ...summary, text: WITHHELD } : summary,
    events: events.map((event) => {
      if (withheld.has(event.id)) return withhold(event);
      return event.kind === 'user' && filed.has(event.id) ? asFile(event, filed.get(event.id)?.path) : event;
    }),
    plain: new Set(omissions.flatMap((each) => each.plain ?? [])),
  };
}

/**
 * The user's messages that must go whole: those since the last reply, unless one failed and they have passed it over.
 * So must an AI Action until the next message, since any reply to it may replace its text.
 */
export function unansweredIn(path: Path, model: ModelRef): UserEvent[] {
  const filed = new Set(omissionsFor(path, model).map((each) => each.filed?.event));
  const last = path.findLastIndex(({ kind }) => kind === 'user');
  const start = path.findLastIndex(({ kind }, at) => kind === 'assistant' || (kind === 'error' && at < last));
  return path.filter(
    (event, at): event is UserEvent =>
      event.kind === 'user' && !filed.has(event.id) && (at > start || (at === last && !!event.target)),
  );
}

function withhold(event: ConversationEvent): ConversationEvent {
  const { id, parent, time } = event;
  return event.kind === 'tool-result'
    ? { ...event, output: WITHHELD, images: undefined }
    : { id, parent, time, kind: 'context', note: WITHHELD };
}

function asFile(event: UserEvent, path: string | undefined): UserEvent {
  const { text, attachments = [] } = event;
  return {
    ...event,
    text: path
      ? `${clipToTokens(text, EXCERPT_TOKENS)}\n[This is the start and the end of a long message. All of it is in the file ${path}.]`
      : text,
    attachments: attachments.map((file) =>
      file.text ? { ...file, text: '[Not shown. Use read_file or a script.]' } : file,
    ),
  };
}
