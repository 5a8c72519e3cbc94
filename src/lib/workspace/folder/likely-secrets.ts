/** Tells which of a folder's files probably hold a secret, by the usual names and by what keys look like. */
import type { Redactor } from '$lib/domain/secrets/redaction';
import { holdsPassword, type TextKind } from './passwords';

/** A secret is nearly always in a small file, or near the start of a large one. */
const READ_BYTES = 256 * 1024;

const SECRET_FOLDER = /^_?(secrets?|credentials?|creds|private[-_ ]?keys?|keystores?|keyrings?|passwords?)$/i;
/** Source files. In a folder named for secrets, these handle secrets and do not hold them. */
const CODE =
  /\.([cm]?[jt]sx?|svelte|vue|py|rb|go|rs|java|kt|swift|c|cc|cpp|h|hpp|cs|php|scala|exs?|css|html)$/i;
/** Data and settings, with any suffix of a backup copy. A name without an extension counts too. */
const DATA =
  /^[^.]+$|\.(json[c5]?|ya?ml|toml|ini|cfg|conf|config|properties|xml|plist|txt|[ct]sv|xlsx?|pickle|pkl|dat|db|sqlite3?)(\.(bak|backup|old|orig))?$/i;
const SETTINGS =
  /(\.(json[c5]?|ya?ml|toml|ini|cfg|cnf|conf|config|properties|xml|sh)(\.(bak|backup|old|orig))?|(^|\/)Dockerfile[^/]*)$/i;
const TRANSLATIONS =
  /(^|[/._-])(locales?|i18n|l10n|lang|languages?|translations?|messages|strings)[/._-]|(^|\/)(?!db|my|ci|qa)[a-z]{2}([-_][a-z]{2,4})?\.(json|ya?ml)$/i;
const SECRET_WORD =
  /(^| )(secrets?|credentials?|creds|token|passwords?|passwd|htpasswd|kubeconfig|cookies|auth|(api|access|private|secret|ssh|signing) ?keys?|(access|refresh|auth|api) ?tokens?|service ?account|adminsdk|(recovery|backup) codes|seed phrase)( |$)/;
const SECRET_NAME =
  /\.tfstate(\.|$)|\.tfvars\.json$|\.(pem|key|env|p12|pfx)\.(bak|backup|old|orig|txt)$|\.(keytab|keychain(-db)?|kubeconfig|secrets?|token|publishsettings|har)$|^(wp-config\.php|local_settings\.py|secrets?\.(py|h|sh)|local\.settings\.json|logins\.json|wallet\.dat|_netrc|pgpass\.conf|rclone\.conf|keys?\.(json|txt)|env(\.(local|prod|production|dev|development))?)$/i;
const SAMPLE = /(^| )(example|sample|template|schema|dist)( |$)/;

const SHAPES: [pattern: RegExp, what: string][] = [
  [
    /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----[\s\S]{0,200}?[A-Za-z\d+/]{40}|PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1[A-Z\d]{50}/,
    'a private key',
  ],
  [/\b(AKIA|ASIA)(?![A-Z\d]{9}EXAMPLE)[A-Z\d]{16}\b/, 'an AWS key'],
  [/\b(gh[pousr]_[A-Za-z\d]{36}|github_pat_\w{50})/, 'a GitHub token'],
  [
    /\b(sk-(?=[\w-]*\d)(?=[\w-]*[A-Za-z\d]{16})[\w-]{32}|[sr]k_live_\w{20}|AIza[\w-]{35}|gsk_[A-Za-z\d]{40}|xai-[A-Za-z\d]{40}|SG\.[\w-]{22}\.[\w-]{43})/,
    'an API key',
  ],
  [
    /\b(glpat-[\w-]{20}|xox[abprs]-\d[\w-]{20}|hf_[A-Za-z]{34}|npm_[A-Za-z\d]{36}|pypi-AgE[\w-]{50}|ya29\.[\w-]{40}|GOCSPX-[\w-]{28}|eyJ[\w-]{10,500}\.eyJ[\w-]{10,4000}\.[\w-]{20})/,
    'an access token',
  ],
  [
    /:\/\/[^\s:/@]{1,64}:(?!pass(word)?@)[^\s:/@${}<>*]{6,128}@(?!localhost|127\.|example\.)/i,
    'a password in an address',
  ],
];
/** A setting such as `api_key = "…"`, whose value has letters and digits and is too long for a word. */
const ASSIGNED =
  /(secret|token|password|passwd|(api|access|secret|private)[-_]?key)["']?[ \t]*[:=][ \t]*(?<quote>["']?)(?=[\w+/=!@#%^&*~-]*\d)(?=[\w+/=!@#%^&*~-]*[a-z])[\w+/=!@#%^&*~-]{16,200}(\k<quote>)(?![\w.(])/gi;

function reasonInPath(path: string): string | undefined {
  const folders = path.split('/');
  const name = folders.pop() ?? '';
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ');
  if (SAMPLE.test(words)) return undefined;
  if (SECRET_NAME.test(name) || (DATA.test(name) && SECRET_WORD.test(words)))
    return 'Named like a file of secrets';
  const folder = CODE.test(name) ? undefined : folders.find((each) => SECRET_FOLDER.test(each));
  return folder && `In a folder named ${folder}`;
}

function kindOf(path: string): TextKind {
  if (CODE.test(path)) return 'code';
  return SETTINGS.test(path) && !TRANSLATIONS.test(path) ? 'settings' : 'other';
}

function reasonInText(text: string, kind: TextKind, stored: Redactor): string | undefined {
  if (stored.text(text) !== text) return 'Holds a key that is stored in Easel';
  const shape = SHAPES.find(([pattern]) => pattern.test(text));
  if (shape) return `Seems to hold ${shape[1]}`;
  // In code, a value without quotes is the name of something.
  const isAssigned = [...text.matchAll(ASSIGNED)].some(({ groups }) => kind !== 'code' || groups?.quote);
  return isAssigned || holdsPassword(text, kind) ? 'Seems to hold a password or a key' : undefined;
}

/** Why this text, which is a file or some lines of one, seems to hold a secret. Undefined if it does not. */
export function secretInText(path: string, text: string, stored: Redactor): string | undefined {
  return reasonInText(text, kindOf(path), stored);
}

/** Why the file is likely to hold a secret, for the user to read. Undefined if it is not. */
export async function likelySecret(path: string, file: Blob, stored: Redactor): Promise<string | undefined> {
  const named = reasonInPath(path);
  if (named) return named;
  const start = await file
    .slice(0, READ_BYTES)
    .arrayBuffer()
    .catch(() => undefined);
  return start
    ? likelySecretIn(path, new Uint8Array(start), stored)
    : 'Could not be read to check for secrets';
}

/** As `likelySecret`, for a file that has been read. */
export function likelySecretIn(path: string, bytes: Uint8Array, stored: Redactor): string | undefined {
  // Keys are ASCII, so without the zero bytes of UTF-16 they read alike in every usual encoding.
  const text = new TextDecoder('latin1').decode(bytes.subarray(0, READ_BYTES)).replaceAll('\0', '');
  return reasonInPath(path) ?? reasonInText(text, kindOf(path), stored);
}
