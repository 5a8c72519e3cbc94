import { isMadeOfWords } from './ordinary-text';
import { isRedacted, type Secret } from './redaction';

type ApprovalAnswer = 'key' | 'doubtful' | 'harmless';

const PARTS = /^(?:[^/?#]*\/\/)?(?:(?<user>[^/?#]*)@)?[^/?#]*(?<path>[^?#]*)(?<rest>.*)$/ds;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|sig|credential/i;
/** Names that only contain one of those words. */
const OTHER_NAME = /keyword|tokens|author(?!iz)|(de|as)sign|signal|passthrough|bypass|(type|mode|method)=$/i;
/** What `auth=` says when it names a way to sign in. */
const SWITCH = /^(true|false|on|off|yes|no|none|required|optional|oauth2?|bearer|basic)$/i;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
/** A value that may be an ordinary word elsewhere is a secret only after this many characters of its address. */
const CONTEXT = 16;

/** Looks for a UUID or a long run of mixed characters. Digits in the names of models and versions come only in short runs. */
function looksRandom(value: string): boolean {
  const isMixed = (run: string): boolean => /\d/.test(run) || (run.match(/[a-z][A-Z]/g) ?? []).length > 2;
  return UUID.test(value) || (value.match(/[a-z\d]{12,}/gi) ?? []).some(isMixed);
}

function decoded(value: string): string {
  return new URLSearchParams(`value=${value}`).get('value') ?? value;
}

/**
 * What may be secret in a server's address: the user and password, and the steps of the path and the values in the query and
 * the fragment that are named like a key, or are long and not made of words.
 * One that is surely a key is a secret anywhere, and the others only as part of the address.
 */
export function secretsInAddress(address: string): Secret[] {
  const places = PARTS.exec(address)?.indices?.groups ?? {};
  const secrets: Secret[] = [];

  function each(
    part: string,
    pattern: RegExp,
    judge: (value: string, before: string) => ApprovalAnswer,
  ): void {
    const [from = 0, to = 0] = places[part] ?? [];
    for (const { 0: value, index } of address.slice(from, to).matchAll(pattern)) {
      const before = address.slice(0, from + index);
      const verdict = judge(value, before);
      if (verdict === 'harmless' || isRedacted(value)) continue;
      secrets.push({ value, after: before.slice(-CONTEXT) });
      if (verdict === 'key' || looksRandom(value)) secrets.push({ value }, { value: decoded(value) });
    }
  }

  each('user', /^[^:]+|(?<=:).+/g, (_, before) => (before.endsWith(':') ? 'key' : 'doubtful'));
  each('path', /[^/]+/g, (step, before) => {
    if (step.length >= 8 && /\/(api[-_]?)?(key|token|secret)\/$/i.test(before)) return 'key';
    const isLong = step.length >= (/\d/.test(step) ? 12 : 20);
    return (isLong && !isMadeOfWords(step)) || looksRandom(step) ? 'doubtful' : 'harmless';
  });
  each('rest', /(?<=[?&#][^?&#=]*=)[^&#]+|(?<=[?&#])[^&#=]+(?=[&#]|$)/g, (value, before) => {
    const name = /[^?&#]*$/.exec(before)?.[0] ?? '';
    if (SECRET_NAME.test(name) && !OTHER_NAME.test(name) && !SWITCH.test(value)) return 'key';
    const isSetting = name !== '' && isMadeOfWords(decoded(value)) && !looksRandom(value);
    return value.length >= 8 && !isSetting ? 'doubtful' : 'harmless';
  });
  return secrets;
}

const ADVICE = {
  server: 'Enter the whole address under Settings › Plugins.',
  connection: 'Enter the whole address under Settings › Models.',
};

/** Tells the user what to do about a server that was restored without the secret in its address. */
export function lostSecretMessage(name: string, kind: keyof typeof ADVICE): string {
  return `The address of ${name} held a secret, which no backup has. ${ADVICE[kind]}`;
}
