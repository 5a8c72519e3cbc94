import type {
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import type { Server } from '$lib/domain/plugins';
import type { DeviceSlot } from '$lib/store/device-slot';
import type { Store } from '$lib/store/store';

interface Granted {
  token?: string;
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  discovery?: OAuthDiscoveryState;
  /** The tools that run without asking. */
  trusted?: string[];
}

type Stored = Granted & { origin: string };

/** A server's credentials and trusted tools. They stay on this device, and are ignored if the server's origin changes. */
export class Grants {
  readonly #slot: DeviceSlot<Stored>;
  readonly #origin: string;

  constructor(store: Store, { id, url }: Server) {
    this.#slot = store.slot(`mcp/${id}`);
    this.#origin = new URL(url).origin;
  }

  async read(): Promise<Granted> {
    return this.#ifSameOrigin(await this.#slot.get());
  }

  update(changes: Granted): Promise<void> {
    return this.#change(() => changes);
  }

  trust(tool: string, isTrusted: boolean): Promise<void> {
    return this.#change(({ trusted = [] }) => ({
      trusted: [...trusted.filter((name) => name !== tool), ...(isTrusted ? [tool] : [])],
    }));
  }

  forget(): Promise<void> {
    return this.#slot.delete();
  }

  async #change(changesTo: (granted: Granted) => Granted): Promise<void> {
    await this.#slot.update((stored) => {
      const granted = this.#ifSameOrigin(stored);
      return { ...granted, ...changesTo(granted), origin: this.#origin };
    });
  }

  #ifSameOrigin(stored: Stored | undefined): Granted {
    return stored?.origin === this.#origin ? stored : {};
  }
}
