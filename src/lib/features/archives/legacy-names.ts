/** Windows writes a zip's file names in the code page of the system's language, and does not say which that is. */
import { cp720, cp737, cp775, cp850, cp852, cp857, cp862 } from 'iconv-lite/codecs';
import type { Bytes } from '$lib/base/bytes';
import { detectEncoding } from '$lib/base/encoding';
import type { ZipEntry } from '$lib/workspace/formats/zip';

/** The code pages that the detector knows, by the languages that use them. */
const CODE_PAGES: Partial<Record<string, string>> = {
  'ja-Jpan': 'shift_jis',
  'ko-Kore': 'euc-kr',
  'zh-Hans': 'gbk',
  'zh-Hant': 'big5',
  'ru-Cyrl': 'ibm866',
  'uk-Cyrl': 'ibm866',
  'be-Cyrl': 'ibm866',
  'bg-Cyrl': 'ibm866',
  'th-Thai': 'windows-874',
};

/** The code pages that the detector does not know, with the languages that use them. Western languages use 850. */
const DOS_PAGES = [
  { codec: cp852, languages: /^(bs|cs|hr|hu|pl|ro|sk|sl|sq)$/, isLatin: true },
  { codec: cp857, languages: /^(az|tr)$/, isLatin: true },
  { codec: cp775, languages: /^(et|lt|lv)$/, isLatin: true },
  { codec: cp737, languages: /^el$/ },
  { codec: cp862, languages: /^he$/ },
  { codec: cp720, languages: /^(ar|fa|ur)$/ },
];

/** A Western name that is read in one of `CODE_PAGES` has lone foreign letters, and no such word. */
const NON_LATIN_WORD = /[^\P{L}\p{Script=Latin}]{2}/u;

/** With fewer bytes outside ASCII than this, the user's language is a better guide than the detector. */
const SURE_BYTES = 12;

export async function withDecodedPaths(entries: ZipEntry[]): Promise<ZipEntry[]> {
  const names = entries.flatMap(({ legacyPath }) => (legacyPath ? [legacyPath as Bytes, '\n'] : []));
  if (names.length === 0) return entries;
  const decode = await decoderFor(new Uint8Array(await new Blob(names).arrayBuffer()));
  return entries.map((entry) => (entry.legacyPath ? { ...entry, path: decode(entry.legacyPath) } : entry));
}

async function decoderFor(names: Bytes): Promise<(name: Uint8Array) => string> {
  const { language, script } = new Intl.Locale(navigator.language).maximize();
  const dos = DOS_PAGES.find(({ languages }) => languages.test(language));
  // The detector would take Greek or Hebrew for Russian, so it is not asked.
  if (dos && !dos.isLatin && NON_LATIN_WORD.test(dos.codec.decode(names)))
    return (name) => dos.codec.decode(name);
  const [own, detected] = [CODE_PAGES[`${language}-${script}`], (await detectEncoding(names)).toLowerCase()];
  const isShort = names.filter((byte) => byte > 0x7f).length < SURE_BYTES;
  for (const guess of isShort ? [own, detected] : [detected, own]) {
    if (!Object.values(CODE_PAGES).includes(guess ?? '')) continue;
    const decoder = new TextDecoder(guess);
    const text = decoder.decode(names);
    if (NON_LATIN_WORD.test(text) && !text.includes('\ufffd')) return (name) => decoder.decode(name);
  }
  return (name) => (dos?.isLatin ? dos.codec : cp850).decode(name);
}
