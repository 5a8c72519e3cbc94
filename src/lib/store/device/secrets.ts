/** Collects the secrets on this device, so that exports and backups can leave them out. */
import { parseIfJson } from '$lib/base/json';
import { withHandle } from '$lib/base/pool';
import { secretsInAddress } from '$lib/domain/secrets/address-secrets';
import { isMadeOfWords } from '$lib/domain/secrets/ordinary-text';
import { Redactor, type Secret } from '$lib/domain/secrets/redaction';
import { SETTINGS_DOC } from '../documents/document-ids';
import { Settings } from '../documents/settings';
import type { Store } from '../store';
import { keysOfAllTabs } from './tab-keys';

/** Any string in the device table whose field has such a name counts as a secret, so a new kind needs no code here. */
const SECRET_FIELD_NAME = /(key|keyId|token|secret|passphrase|password)s?$/i;

/** The ways to write a secret. The sync secret is shown as a recovery code, in capitals and in groups of four. */
function spellingsOf(value: string): string[] {
  if (!/^[\da-f]{64}$/.test(value)) return [value];
  const spellings = ['', '-', ' '].map((gap) => value.replace(/.{4}(?!$)/g, `$&${gap}`));
  return [...spellings, ...spellings.map((each) => each.toUpperCase())];
}

function secretsIn(name: string, value: unknown): Secret[] {
  if (typeof value === 'string') {
    // On a self-hosted server, a bucket's key id is often an ordinary user name.
    const isName = /id$/i.test(name) && isMadeOfWords(value);
    return SECRET_FIELD_NAME.test(name) && !isName ? spellingsOf(value).map((each) => ({ value: each })) : [];
  }
  if (Array.isArray(value)) return value.flatMap((item) => secretsIn(name, item));
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return [];
  return Object.entries(value).flatMap(([field, inner]) => secretsIn(field, inner));
}

const views = new WeakMap<object, Settings>();

function serversIn(store: Store): Promise<{ addresses: string[]; models: string[] }> {
  return withHandle(store.open(SETTINGS_DOC), ({ doc }) => {
    const settings = views.get(doc) ?? new Settings(doc);
    views.set(doc, settings);
    const connections = settings.connections.value;
    return {
      addresses: [
        ...connections.map(({ baseUrl }) => baseUrl),
        ...settings.plugins.value.flatMap((plugin) => (plugin.kind === 'server' ? plugin.url : [])),
        settings.preferences.value.packageAddress,
      ],
      models: connections.flatMap(({ models }) => models.flatMap(({ id, typed }) => (typed ? [] : id))),
    };
  });
}

/**
 * Returns a redactor for every key and token on this device, including tab-only keys and secrets in server addresses.
 */
export async function readRedactor(store: Store): Promise<Redactor> {
  const { addresses, models } = await serversIn(store);
  const secrets = addresses.flatMap(secretsInAddress);
  await store.db.device.each((value) => secrets.push(...secretsIn('', value)));
  for (const stored of await keysOfAllTabs(store)) secrets.push(...secretsIn('', parseIfJson(stored)));
  // A key that is part of a server's or a model's name is a placeholder, such as "ollama". Redacting it would damage
  // the backup.
  const names = [...addresses.flatMap((each) => (URL.canParse(each) ? new URL(each).origin : [])), ...models];
  const isName = ({ value, after }: Secret): boolean => !after && names.some((name) => name.includes(value));
  return new Redactor(secrets.filter((secret) => !isName(secret)));
}
