/** Windows writes a zip's file names in the code page of the system's language, and does not say which that is. */
import type { Bytes } from '$lib/base/bytes';
import { detectEncoding } from '$lib/workspace/formats/text';
import type { ZipEntry } from '$lib/workspace/formats/zip';

/** The code pages for other scripts than Latin, by the languages that use them. The detector knows only these. */
const CODE_PAGES: Partial<Record<string, string>> = {
  'ja-Jpan': 'shift_jis',
  'ko-Kore': 'euc-kr',
  'zh-Hans': 'gbk',
  'zh-Hant': 'big5',
  'ru-Cyrl': 'ibm866',
  'uk-Cyrl': 'ibm866',
};

/** The upper half of code page 850, which Western systems use and browsers cannot decode. */
const WESTERN =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐' +
  '└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0';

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
  const [own, detected] = [CODE_PAGES[`${language}-${script}`], (await detectEncoding(names)).toLowerCase()];
  const isShort = names.filter((byte) => byte > 0x7f).length < SURE_BYTES;
  for (const guess of isShort ? [own, detected] : [detected, own]) {
    if (!Object.values(CODE_PAGES).includes(guess ?? '')) continue;
    const decoder = new TextDecoder(guess);
    const text = decoder.decode(names);
    if (NON_LATIN_WORD.test(text) && !text.includes('\ufffd')) return (name) => decoder.decode(name);
  }
  return (name) => Array.from(name, (byte) => WESTERN[byte - 0x80] ?? String.fromCharCode(byte)).join('');
}
