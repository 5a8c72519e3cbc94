import { withHandle } from '$lib/base/pool';
import { excerpt } from '$lib/base/text';
import type { Project } from '$lib/domain/projects';
import type { Commit } from '$lib/store/bulk-commit';
import { SETTINGS_DOC, workspaceDoc } from '$lib/store/documents/document-ids';
import { Settings } from '$lib/store/documents/settings';
import { livingId } from './derived-id';
import { FileCollector } from './file-collector';
import { derivedId } from './importers/file-names';
import type { SourceProject } from './importers/importer';
import { leaveOut, type Report } from './report';
import type { Destination } from './save';

const MAX_NAME_LENGTH = 80;

export interface Place {
  id: string;
  /** This import made the project. */
  isNew: boolean;
}

/** The projects of one import. One that is here already gets the files that it lacks, and is otherwise left alone. */
export class Projects {
  /** By the id that the export gives. Undefined for one that stays deleted. */
  readonly #places = new Map<string, Place | undefined>();

  constructor(
    private readonly destination: Destination,
    private readonly report: Report,
    private readonly bringBack: boolean,
  ) {}

  async add(commit: Commit, product: string, source: SourceProject): Promise<Place | undefined> {
    const key = derivedId(product, 'project', source.id);
    const name = excerpt(source.name ?? source.standIn ?? `${product} project`, MAX_NAME_LENGTH);
    const isFirstMention = !this.#places.has(key);
    if (isFirstMention) this.#places.set(key, await this.#placeOf(key, name));
    const place = this.#places.get(key);
    if (!place) return undefined;

    const project: Project = { id: place.id, name, instructions: source.instructions };
    // A project can be mentioned before the record that has its name.
    if (place.isNew && (isFirstMention || source.name))
      commit.change(SETTINGS_DOC, (doc) => new Settings(doc).projects.put(project));
    if (place.isNew && isFirstMention) commit.afterwards(() => this.report.projects++);
    const own = this.destination.settings.projects.get(place.id);
    if (!place.isNew && source.instructions && own?.instructions !== source.instructions)
      leaveOut(this.report, `The instructions of “${name}”`, 'The project here keeps its own.');
    await this.#addFiles(commit, place.id, name, source.files ?? []);
    return place;
  }

  async #placeOf(key: string, name: string): Promise<Place | undefined> {
    const { store, settings } = this.destination;
    const { id } = await livingId(store, key, workspaceDoc);
    const isNew = !settings.projects.get(id);
    if (isNew && id !== key && !this.bringBack) return void this.report.deleted.push(`Project “${name}”`);
    return { id, isNew };
  }

  async #addFiles(
    commit: Commit,
    id: string,
    project: string,
    files: NonNullable<SourceProject['files']>,
  ): Promise<void> {
    if (files.length === 0) return;
    const collector = new FileCollector(() => Promise.resolve(undefined));
    for (const file of files) await collector.attach(file, Date.now());
    if (collector.missing > 0) leaveOut(this.report, `Some files of “${project}”`, 'The export lacks them.');
    const lacking = await withHandle(this.destination.sessions.openVolume(id), ({ table }) =>
      [...collector.files.values()].filter(({ record }) => !table.records.get(record.id)),
    );
    for (const { hash } of lacking.flatMap(({ revisions }) => revisions))
      await commit.addContent(workspaceDoc(id), hash, collector.blobs.get(hash) ?? '');
    commit.addFiles(id, lacking);
  }
}
