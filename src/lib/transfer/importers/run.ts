import { titleOf } from '$lib/domain/conversation';
import { messageOf } from '$lib/domain/errors';
import type { ImportedConversation } from './convert';
import type { Batch, Problem } from './read';
import { save, type Destination } from './save';

export interface Report {
  added: number;
  updated: number;
  unchanged: number;
  /** Titles of conversations that the user had deleted, and that stay so. */
  deleted: string[];
  skipped: Problem[];
  unreadable: Problem[];
  /** Conversations that arrived, but not whole. */
  incomplete: Problem[];
  /** Why the import ended early. */
  failure?: string;
}

interface Options {
  /** Also imports the conversations that the user had deleted. */
  bringBack?: boolean;
  onProgress?: (progress: number, report: Readonly<Report>) => void;
}

/** Saves each batch before it asks for the next, so reading never runs ahead of the disk. */
export async function importBatches(
  destination: Destination,
  batches: AsyncIterable<Batch>,
  { bringBack = false, onProgress }: Options = {},
): Promise<Report> {
  const report: Report = {
    added: 0,
    updated: 0,
    unchanged: 0,
    deleted: [],
    skipped: [],
    unreadable: [],
    incomplete: [],
  };
  const take = async (conversation: ImportedConversation): Promise<void> => {
    const name = titleOf(conversation.meta, conversation.events);
    try {
      const outcome = await save(destination, conversation, bringBack);
      if (outcome === 'deleted') return void report.deleted.push(name);
      report[outcome]++;
      const reason = gapsIn(conversation);
      if (reason && outcome !== 'unchanged') report.incomplete.push({ name, reason });
    } catch (error) {
      report.skipped.push({ name, reason: messageOf(error) });
    }
  };

  try {
    for await (const { items, progress } of batches) {
      for (const item of items)
        if (item.kind !== 'conversation') report[item.kind].push({ name: item.name, reason: item.reason });
      await Promise.all(
        items.flatMap((item) => (item.kind === 'conversation' ? take(item.conversation) : [])),
      );
      await commit(destination);
      onProgress?.(progress, report);
    }
  } catch (error) {
    report.failure = messageOf(error);
  }
  return report;
}

async function commit({ store }: Destination): Promise<void> {
  await store.flush();
  const state = store.state.value;
  if (state.status !== 'failed') return;
  const cause = state.cause === 'full' ? 'Storage is full.' : state.message;
  throw new Error(
    `${cause} The last conversations are not saved yet. Import the file again to get the rest.`,
  );
}

function gapsIn({ missingFiles, lostEdits }: ImportedConversation): string {
  const gaps = [
    missingFiles > 0 && `The export lacks ${missingFiles} of its files.`,
    lostEdits > 0 && `${lostEdits} of its canvas edits could not be replayed.`,
  ];
  return gaps.filter(Boolean).join(' ');
}
