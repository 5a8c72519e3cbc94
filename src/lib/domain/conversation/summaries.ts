import type { ConversationEvent, OmissionEvent, SummaryEvent } from './events';

type Path = readonly ConversationEvent[];

function undoneIn(path: Path): Set<string> {
  return new Set(path.flatMap((event) => (event.kind === 'summary-undone' ? event.summary : [])));
}

/** The omissions on a path that were not undone. */
export function omissionsIn(path: Path): OmissionEvent[] {
  const undone = undoneIn(path);
  return path.filter((event): event is OmissionEvent => event.kind === 'omission' && !undone.has(event.id));
}

/** The summaries on a path that were not undone, oldest first. Each covers those before it. */
export function summariesIn(path: Path): SummaryEvent[] {
  const undone = undoneIn(path);
  return path.filter((event): event is SummaryEvent => event.kind === 'summary' && !undone.has(event.id));
}

/** What the model is sent of a path: the summary in force, and the events that it does not replace. */
export function compactedHistory(path: Path): { summary?: SummaryEvent; events: Path } {
  const summary = summariesIn(path).at(-1);
  if (!summary) return { events: path };
  return {
    summary,
    events: path.slice(path.findIndex(({ id }) => id === summary.firstKept || id === summary.id)),
  };
}

/**
 * The events after the summary in force, or the whole path. Whatever the model must not lose has to be told in these.
 * The turns that a summary keeps are left out, since they can build on what it replaced.
 */
export function sinceSummary(path: Path): Path {
  const summary = summariesIn(path).at(-1);
  return summary ? path.slice(path.indexOf(summary) + 1) : path;
}
