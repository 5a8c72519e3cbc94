import { Index } from '$lib/backup/schema';
import { missingSettings } from '$lib/backup/settings-records';
import { withHandle } from '$lib/base/pool';
import { SETTINGS_DOC } from '$lib/store/documents/document-ids';
import { Settings } from '$lib/store/documents/settings';
import { BulkCommit } from '$lib/store/merge/bulk-commit';
import { paragraphs } from './importers/fields';
import type { PersonalText } from './importers/importer';
import { reportLeftOut, type ImportReport } from './report';
import type { Destination } from './save';

const NAMES = { instructions: 'custom instructions', memories: 'memories' };

/** Imports custom instructions and memories. An export can hold many versions of each, and the newest is used. */
export class PersonalTexts {
  readonly #newest = new Map<string, PersonalText>();

  constructor(
    private readonly destination: Destination,
    private readonly report: ImportReport,
  ) {}

  add(product: string, version: PersonalText): void {
    const name = `${product}’s ${NAMES[version.kind]}`;
    const known = this.#newest.get(name);
    if (known && known.text !== version.text) reportLeftOut(this.report, `Earlier versions of ${name}`);
    if (!known || (version.time ?? 0) > (known.time ?? 0)) this.#newest.set(name, version);
  }

  /**
   * Custom instructions become the user's personal instructions if they never had any. Memories were written by a
   * model and would be sent to every provider, so they are only suggested.
   */
  async save(): Promise<void> {
    const { preferences } = this.destination.settings;
    const has = (text: string): boolean => preferences.value.instructions?.includes(text) ?? false;
    for (const [name, { kind, text }] of this.#newest) {
      if (has(text)) continue;
      if (kind === 'instructions' && (await this.#setIfUnset(text))) {
        this.report.notes.push(`${name} are now your personal instructions, which every agent gets.`);
        continue;
      }
      const take = (): void => {
        if (has(text)) return;
        preferences.update({ instructions: paragraphs([preferences.value.instructions ?? '', text]) });
      };
      this.report.offers.push({ name, text, take });
    }
  }

  async #setIfUnset(instructions: string): Promise<boolean> {
    const { store } = this.destination;
    const wanted = Index.shape.settings.parse({ preferences: { instructions } });
    const missing = await withHandle(store.open(SETTINGS_DOC), ({ doc }) =>
      missingSettings(doc, wanted, false),
    );
    if (!missing.preferences.instructions) return false;
    const commit = new BulkCommit(store);
    commit.change(SETTINGS_DOC, (doc) => new Settings(doc).preferences.update({ instructions }));
    await commit.write();
    return true;
  }
}
