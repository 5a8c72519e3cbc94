import type * as Y from 'yjs';
import { SHIPPED_PROFILES, type Profile } from '$lib/domain/profiles';
import { Computed } from '$lib/domain/signal';
import { plain } from './views';

const isShipped = (id: string): boolean => SHIPPED_PROFILES.some((profile) => profile.id === id);

/** The shipped profiles, then the user's own. A shipped one is stored only once it has been edited. */
export class Profiles extends Computed<Profile[]> {
  readonly #map: Y.Map<Profile>;

  constructor(map: Y.Map<Profile>) {
    super(() => [
      ...SHIPPED_PROFILES.map((profile) => map.get(profile.id) ?? profile),
      ...[...map.values()].filter(({ id }) => !isShipped(id)).sort((a, b) => a.name.localeCompare(b.name)),
    ]);
    this.#map = map;
    map.observe(() => this.invalidate());
  }

  get(id: string | undefined): Profile | undefined {
    return this.value.find((profile) => profile.id === id);
  }

  originOf(id: string): 'shipped' | 'edited' | 'own' {
    if (!isShipped(id)) return 'own';
    return this.#map.has(id) ? 'edited' : 'shipped';
  }

  put(profile: Profile): void {
    this.#map.set(profile.id, plain(profile));
  }

  /** A shipped profile goes back to how it came. */
  delete(id: string): void {
    this.#map.delete(id);
  }
}
