import { withHandle } from '$lib/base/pool';
import { excerpt } from '$lib/base/text';
import type { Project } from '$lib/domain/projects';
import { SETTINGS_DOC, workspaceDoc } from '$lib/store/documents/document-ids';
import { Settings } from '$lib/store/documents/settings';
import type { BulkCommit } from '$lib/store/merge/bulk-commit';
import { addFiles } from './add-files';
import { derivedId, firstUndeletedId } from './derived-id';
import { FileCollector } from './file-collector';
import type { SourceProject } from './importers/importer';
import { reportLeftOut, type ImportReport } from './report';
import type { Destination } from './save';

const MAX_NAME_LENGTH = 80;

export interface TargetProject {
  id: string;
  /** Whether this import created the project. */
  isNew: boolean;
}

/** Imports projects. A project that already exists gets the files that it lacks, and is otherwise left alone. */
export class ProjectImport {
  /** By the id derived from the export's. The value is undefined for a project that the user deleted. */
  readonly #targets = new Map<string, TargetProject | undefined>();

  constructor(
    private readonly destination: Destination,
    private readonly report: ImportReport,
    private readonly bringBack: boolean,
  ) {}

  async add(commit: BulkCommit, product: string, source: SourceProject): Promise<TargetProject | undefined> {
    const key = derivedId(product, 'project', source.id);
    const name = excerpt(source.name ?? source.fallbackName ?? `${product} project`, MAX_NAME_LENGTH);
    const isFirstMention = !this.#targets.has(key);
    if (isFirstMention) this.#targets.set(key, await this.#findTarget(key, name));
    const target = this.#targets.get(key);
    if (!target) return undefined;

    const project: Project = { id: target.id, name, instructions: source.instructions };
    // A project can be mentioned before the record that has its name.
    if (target.isNew && (isFirstMention || source.name))
      commit.change(SETTINGS_DOC, (doc) => new Settings(doc).projects.put(project));
    if (target.isNew && isFirstMention) commit.afterWrite(() => this.report.projects++);
    const own = this.destination.settings.projects.get(target.id);
    if (!target.isNew && source.instructions && own?.instructions !== source.instructions)
      reportLeftOut(this.report, `The instructions of “${name}”`, 'The project here keeps its own.');
    await this.#addFiles(commit, target.id, name, source.files ?? []);
    return target;
  }

  async #findTarget(key: string, name: string): Promise<TargetProject | undefined> {
    const { store, settings } = this.destination;
    const { id } = await firstUndeletedId(store, key, workspaceDoc);
    const isNew = !settings.projects.get(id);
    if (isNew && id !== key && !this.bringBack) return void this.report.deleted.push(`Project “${name}”`);
    return { id, isNew };
  }

  async #addFiles(
    commit: BulkCommit,
    id: string,
    project: string,
    files: NonNullable<SourceProject['files']>,
  ): Promise<void> {
    if (files.length === 0) return;
    const collector = new FileCollector(() => Promise.resolve(undefined));
    for (const file of files) await collector.attach(file, Date.now());
    if (collector.missing > 0)
      reportLeftOut(this.report, `Some files of “${project}”`, 'The export lacks them.');
    const lacking = await withHandle(this.destination.sessions.openVolume(id), ({ table }) =>
      [...collector.files.values()].filter(({ record }) => !table.records.get(record.id)),
    );
    for (const { hash } of lacking.flatMap(({ revisions }) => revisions))
      await commit.addContent(workspaceDoc(id), hash, collector.blobs.get(hash) ?? '');
    addFiles(commit, id, lacking);
  }
}
