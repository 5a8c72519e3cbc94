/** The secrets that this device knows, so that no file that leaves it holds one. */
import { parseIfJson } from '$lib/base/json';
import { withHandle } from '$lib/base/pool';
import { secretsInAddress } from '$lib/domain/secrets/address-secrets';
import { isMadeOfWords } from '$lib/domain/secrets/ordinary-text';
import { Redactor, type Secret } from '$lib/domain/secrets/redaction';
import { SETTINGS_DOC } from '../documents/document-ids';
import { Settings } from '../documents/settings';
import type { Store } from '../store';
import { keysOfAllTabs } from './tab-keys';

/** A new kind of secret is found without further work if its field in the device table has such a name. */
const SECRET_FIELD_NAME = /(key|keyId|token|secret|passphrase|password)s?$/i;

/** The secret of sync is shown as a recovery code: in capitals, and in groups of four. */
function spellingsOf(value: string): string[] {
  if (!/^[\da-f]{64}$/.test(value)) return [value];
  const spellings = ['', '-', ' '].map((gap) => value.replace(/.{4}(?!$)/g, `$&${gap}`));
  return [...spellings, ...spellings.map((each) => each.toUpperCase())];
}

function secretsIn(name: string, value: unknown): Secret[] {
  if (typeof value === 'string') {
    // On a server of one's own, the id of a bucket's key is a user name.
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

/** Knows every key and token on this device, those kept for one tab too, and the secrets in servers' addresses. */
export async function readRedactor(store: Store): Promise<Redactor> {
  const { addresses, models } = await serversIn(store);
  const secrets = addresses.flatMap(secretsInAddress);
  await store.db.device.each((value) => secrets.push(...secretsIn('', value)));
  for (const stored of await keysOfAllTabs(store)) secrets.push(...secretsIn('', parseIfJson(stored)));
  // A key that is the name of a server or a model is a stand-in, and without that name the backup would not restore.
  const names = [...addresses.flatMap((each) => (URL.canParse(each) ? new URL(each).origin : [])), ...models];
  const isName = ({ value, after }: Secret): boolean => !after && names.some((name) => name.includes(value));
  return new Redactor(secrets.filter((secret) => !isName(secret)));
}
