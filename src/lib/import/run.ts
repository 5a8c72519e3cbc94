import { messageOf } from '$lib/base/errors';
import { titleOf } from '$lib/domain/conversation/conversation';
import { isQuotaError } from '$lib/store/database';
import { BulkCommit } from '$lib/store/merge/bulk-commit';
import type { ImportedConversation } from './convert';
import { PersonalTexts } from './personal-texts';
import { ProjectImport, type TargetProject } from './project-import';
import type { ImportBatch, ImportItem } from './read';
import { emptyReport, reportLeftOut, type ImportReport } from './report';
import { save, type Destination } from './save';

interface Options {
  /** Also imports the conversations and projects that the user had deleted. */
  bringBack?: boolean;
  onProgress?: (progress: number, report: Readonly<ImportReport>) => void;
}

class ImportRun {
  readonly report = emptyReport();
  readonly personal: PersonalTexts;
  readonly #projects: ProjectImport;

  constructor(
    private readonly destination: Destination,
    private readonly bringBack: boolean,
  ) {
    this.personal = new PersonalTexts(destination, this.report);
    this.#projects = new ProjectImport(destination, this.report, bringBack);
  }

  async saveBatch(items: ImportItem[]): Promise<void> {
    const commit = new BulkCommit(this.destination.store);
    const conversations: Promise<void>[] = [];
    for (const item of items) {
      if ('reason' in item) {
        this.report[item.kind].push({ name: item.name, reason: item.reason });
        continue;
      }
      const { product, projects = [], personal = [], leftOut = [] } = item.extras;
      for (const text of personal) this.personal.add(product, text);
      for (const name of leftOut) reportLeftOut(this.report, name);
      let target;
      for (const project of projects) target = await this.#projects.add(commit, product, project);
      if (item.kind === 'conversation')
        conversations.push(this.#saveConversation(commit, item.conversation, target));
    }
    await Promise.all(conversations);
    await commit.write();
  }

  async #saveConversation(
    commit: BulkCommit,
    conversation: ImportedConversation,
    project?: TargetProject,
  ): Promise<void> {
    const { report, bringBack } = this;
    const name = titleOf(conversation.meta, conversation.events);
    try {
      await save(this.destination, commit, conversation, { bringBack, project }, (outcome) => {
        if (outcome === 'deleted') return void report.deleted.push(name);
        report[outcome]++;
        const reason = gapsIn(conversation);
        if (reason && outcome !== 'unchanged') report.incomplete.push({ name, reason });
      });
    } catch (error) {
      report.skipped.push({ name, reason: messageOf(error) });
    }
  }
}

/** Saves each batch before it asks for the next, so reading never runs ahead of the disk. */
export async function importBatches(
  destination: Destination,
  batches: AsyncIterable<ImportBatch>,
  { bringBack = false, onProgress }: Options = {},
): Promise<ImportReport> {
  const run = new ImportRun(destination, bringBack);
  const { report } = run;
  try {
    let isWhole = false;
    for await (const { items, progress, last } of batches) {
      await run.saveBatch(items);
      onProgress?.(progress, report);
      isWhole = last === true;
    }
    // The newest version of each text is known only once the whole export has been read.
    if (isWhole) await run.personal.save();
  } catch (error) {
    const state = destination.store.state.value;
    const isFull = isQuotaError(error) || (state.status === 'failed' && state.cause === 'full');
    report.failure = isFull
      ? 'Storage is full. Make room, and import the file again to get the rest.'
      : messageOf(error);
  }
  return report;
}

function gapsIn({ missingFiles, lostEdits }: ImportedConversation): string {
  const gaps = [
    missingFiles > 0 && `The export lacks ${missingFiles} of its files.`,
    lostEdits > 0 && `${lostEdits} of its canvas edits could not be replayed.`,
  ];
  return gaps.filter(Boolean).join(' ');
}
