/** The fonts of a PDF. Each comes from Easel's own host, as part of an engine. */
// These packages export only their code, so their files are named by path.
import japanese from '../../../../../node_modules/@embedpdf/fonts-jp/fonts/NotoSansJP-Regular.otf?url';
import korean from '../../../../../node_modules/@embedpdf/fonts-kr/fonts/NotoSansKR-Regular.otf?url';
import chinese from '../../../../../node_modules/@embedpdf/fonts-sc/fonts/NotoSansHans-Regular.otf?url';
import sans from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?url';
import sansBold from '@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?url';
import mono from '@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf?url';
import monoBold from '@expo-google-fonts/jetbrains-mono/700Bold/JetBrainsMono_700Bold.ttf?url';
import emoji from '@expo-google-fonts/noto-emoji/400Regular/NotoEmoji_400Regular.ttf?url';
import arabic from '@expo-google-fonts/amiri/400Regular/Amiri_400Regular.ttf?url';
import arabicBold from '@expo-google-fonts/amiri/700Bold/Amiri_700Bold.ttf?url';
import devanagari from '@expo-google-fonts/noto-sans-devanagari/400Regular/NotoSansDevanagari_400Regular.ttf?url';
import devanagariBold from '@expo-google-fonts/noto-sans-devanagari/700Bold/NotoSansDevanagari_700Bold.ttf?url';
import symbols from '@expo-google-fonts/noto-sans-symbols-2/400Regular/NotoSansSymbols2_400Regular.ttf?url';
import thai from '@expo-google-fonts/noto-sans-thai/400Regular/NotoSansThai_400Regular.ttf?url';
import thaiBold from '@expo-google-fonts/noto-sans-thai/700Bold/NotoSansThai_700Bold.ttf?url';
import hebrew from '@expo-google-fonts/noto-serif-hebrew/400Regular/NotoSerifHebrew_400Regular.ttf?url';
import hebrewBold from '@expo-google-fonts/noto-serif-hebrew/700Bold/NotoSerifHebrew_700Bold.ttf?url';
import serif from '@expo-google-fonts/noto-serif/400Regular/NotoSerif_400Regular.ttf?url';
import serifItalic from '@expo-google-fonts/noto-serif/400Regular_Italic/NotoSerif_400Regular_Italic.ttf?url';
import serifBold from '@expo-google-fonts/noto-serif/700Bold/NotoSerif_700Bold.ttf?url';
import serifBoldItalic from '@expo-google-fonts/noto-serif/700Bold_Italic/NotoSerif_700Bold_Italic.ttf?url';
import math from '@expo-google-fonts/stix-two-math/400Regular/STIXTwoMath_400Regular.ttf?url';
import type { EngineId } from '$lib/engines/table';

export interface Family {
  /** The name by which Typst knows it. */
  name: string;
  engine: EngineId;
  /** The address of each face. */
  files: string[];
}

export interface ExtraFamily extends Family {
  /** It is fetched only for a character that matches, and that no earlier family has. */
  characters: RegExp;
}

/** Its first face is the widest, by which words are measured. */
export const SERIF: Family = {
  name: 'Noto Serif',
  engine: 'pdf-export',
  files: [serifBold, serif, serifItalic, serifBoldItalic],
};
export const MONO: Family = { name: 'JetBrains Mono', engine: 'pdf-export', files: [mono, monoBold] };
export const MATH: Family = { name: 'STIX Two Math', engine: 'pdf-export', files: [math] };
/** For the text of drawings. Its letters are as wide as those of Arial and Helvetica. */
export const SANS: Family = { name: 'Arimo', engine: 'pdf-export', files: [sans, sansBold] };

/** In the order in which they are tried. Kana or Hangul decide which forms the Chinese characters beside them get. */
export const EXTRA_FAMILIES: ExtraFamily[] = [
  {
    // Fonts that add the dots to a letter, or join lam and alef in one glyph, give text that cannot be copied.
    name: 'Amiri',
    engine: 'pdf-fonts-scripts',
    files: [arabic, arabicBold],
    characters: /\p{scx=Arabic}/u,
  },
  {
    name: 'Noto Serif Hebrew',
    engine: 'pdf-fonts-scripts',
    files: [hebrew, hebrewBold],
    characters: /\p{scx=Hebrew}/u,
  },
  {
    name: 'Noto Sans Devanagari',
    engine: 'pdf-fonts-scripts',
    files: [devanagari, devanagariBold],
    characters: /\p{scx=Devanagari}/u,
  },
  {
    name: 'Noto Sans Thai',
    engine: 'pdf-fonts-scripts',
    files: [thai, thaiBold],
    characters: /\p{sc=Thai}/u,
  },
  {
    name: 'Noto Emoji',
    engine: 'pdf-fonts-symbols',
    files: [emoji],
    characters: /[\p{Extended_Pictographic}\p{Emoji_Presentation}]|\u20e3/u,
  },
  {
    name: 'Noto Sans Symbols 2',
    engine: 'pdf-fonts-symbols',
    files: [symbols],
    characters: /[\u2000-\u2bff\u{1f000}-\u{1fbff}]/u,
  },
  {
    name: 'Noto Sans Japanese',
    engine: 'pdf-fonts-japanese',
    files: [japanese],
    characters: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
  },
  { name: 'Noto Sans Korean', engine: 'pdf-fonts-korean', files: [korean], characters: /\p{sc=Hangul}/u },
  {
    name: 'Noto Sans S Chinese',
    engine: 'pdf-fonts-chinese',
    files: [chinese],
    characters: /[\p{sc=Han}\u2460-\u24ff\u3000-\u33ff\ufe30-\ufe4f\uff00-\uffef]/u,
  },
];
