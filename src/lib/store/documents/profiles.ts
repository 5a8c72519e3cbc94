import type * as Y from 'yjs';
import { Computed } from '$lib/base/signal';
import { SHIPPED_PROFILES, type Profile } from '$lib/domain/profiles';
import { EditableRecords } from '../records/views';

const shipped = (id: string): Profile | undefined => SHIPPED_PROFILES.find((profile) => profile.id === id);

/** The shipped profiles, then the user's own. A shipped one is stored only once it has been edited. */
export class Profiles extends Computed<Profile[]> {
  readonly #stored: EditableRecords<Profile>;

  constructor(doc: Y.Doc) {
    const stored = new EditableRecords<Profile>(doc, 'profiles', (a, b) => a.name.localeCompare(b.name));
    super(() => [
      ...SHIPPED_PROFILES.map((profile) => stored.get(profile.id) ?? profile),
      ...stored.value.filter(({ id }) => !shipped(id)),
    ]);
    this.#stored = stored;
    stored.subscribe(() => this.invalidate());
  }

  get(id: string | undefined): Profile | undefined {
    return this.value.find((profile) => profile.id === id);
  }

  originOf(id: string): 'shipped' | 'edited' | 'own' {
    if (!shipped(id)) return 'own';
    return this.#stored.get(id) ? 'edited' : 'shipped';
  }

  /** `from` is the profile as a form first showed it. What others have changed since then stays. */
  put(profile: Profile, from?: Profile): void {
    this.#stored.put(profile, from ?? this.#stored.get(profile.id) ?? shipped(profile.id));
  }

  /** Deleting a shipped profile resets it. */
  delete(id: string): void {
    this.#stored.delete(id);
  }
}
