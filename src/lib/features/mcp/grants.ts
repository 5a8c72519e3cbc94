import type {
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import type { Server } from '$lib/domain/plugins';
import type { Database } from '$lib/store/database';
import type { Store } from '$lib/store/store';

interface Granted {
  token?: string;
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  discovery?: OAuthDiscoveryState;
  /** The tools that run without asking. */
  trusted?: string[];
}

/** What this device has granted a server. It is in no document, and is void if the address moves to another origin. */
export class Grants {
  readonly #db: Database;
  readonly #slot: string;
  readonly #origin: string;

  constructor({ db }: Store, { id, url }: Server) {
    this.#db = db;
    this.#slot = `mcp/${id}`;
    this.#origin = new URL(url).origin;
  }

  async read(): Promise<Granted> {
    const stored = (await this.#db.device.get(this.#slot)) as (Granted & { origin: string }) | undefined;
    return stored?.origin === this.#origin ? stored : {};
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
    return this.#db.device.delete(this.#slot);
  }

  #change(changesTo: (granted: Granted) => Granted): Promise<void> {
    const { device } = this.#db;
    return this.#db.transaction('rw', device, async () => {
      const granted = await this.read();
      await device.put({ ...granted, ...changesTo(granted), origin: this.#origin }, this.#slot);
    });
  }
}
