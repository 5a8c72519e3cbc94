type Numeral = (value: number) => string | undefined;

const LATIN = 'abcdefghijklmnopqrstuvwxyz';
const RUSSIAN = 'абвгдежзиклмнопрстуфхцчшщыэюя';
const ROMAN = {
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
};
const ORDINAL_ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };
const ORDINAL_RULES = new Intl.PluralRules('en', { type: 'ordinal' });
const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const IRREGULAR_ORDINALS: Record<string, string> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};

/** After the last letter come aa, bb and so on. */
const letters =
  (alphabet: string): Numeral =>
  (value) =>
    value <= 30 * alphabet.length
      ? alphabet[(value - 1) % alphabet.length]?.repeat(Math.ceil(value / alphabet.length))
      : undefined;

const sequence =
  (signs: string): Numeral =>
  (value) =>
    signs[value - 1];

/** Unicode has a run of twenty signs for each style of enclosed number. */
const enclosed =
  (first: string): Numeral =>
  (value) =>
    value >= 1 && value <= 20 ? String.fromCharCode(first.charCodeAt(0) + value - 1) : undefined;

const digits =
  (system: string): Numeral =>
  (value) =>
    value.toLocaleString(`en-u-nu-${system}`, { useGrouping: false });

const upper =
  (numeral: Numeral): Numeral =>
  (value) =>
    numeral(value)?.toUpperCase();

const capitalised =
  (numeral: Numeral): Numeral =>
  (value) =>
    numeral(value)?.replace(/^./, (letter) => letter.toUpperCase());

const roman: Numeral = (value) => {
  if (value < 1 || value > 9999) return undefined;
  let text = '';
  for (const [sign, worth] of Object.entries(ROMAN)) for (; value >= worth; value -= worth) text += sign;
  return text;
};

const cardinal: Numeral = (value) => {
  if (value < 20) return UNITS.split(' ')[value];
  const tens = TENS.split(' ')[Math.floor(value / 10) - 2];
  return tens && value % 10 ? `${tens}-${cardinal(value % 10)}` : tens;
};

const ordinal: Numeral = (value) =>
  cardinal(value)?.replace(/[a-z]+$/, (word) => IRREGULAR_ORDINALS[word] ?? `${word.replace(/y$/, 'ie')}th`);

const hanCounting: Numeral = (value) => {
  if (value < 1 || value > 99) return undefined;
  const [tens, digit] = [Math.floor(value / 10), sequence('一二三四五六七八九')];
  return `${tens > 1 ? digit(tens) : ''}${tens > 0 ? '十' : ''}${digit(value % 10) ?? ''}`;
};

/** By Word's name for each format. */
const NUMERALS = new Map<string, Numeral>(
  Object.entries({
    none: () => '',
    decimalZero: (value) => String(value).padStart(2, '0'),
    lowerLetter: letters(LATIN),
    upperLetter: upper(letters(LATIN)),
    lowerRoman: roman,
    upperRoman: upper(roman),
    ordinal: (value) => `${value}${ORDINAL_ENDINGS[ORDINAL_RULES.select(value)]}`,
    cardinalText: capitalised(cardinal),
    ordinalText: capitalised(ordinal),
    chicago: letters('*†‡§'),
    numberInDash: (value) => `- ${value} -`,
    decimalEnclosedCircle: enclosed('①'),
    decimalEnclosedCircleChinese: enclosed('①'),
    decimalEnclosedParen: enclosed('⑴'),
    decimalEnclosedFullstop: enclosed('⒈'),
    decimalFullWidth: digits('fullwide'),
    hindiNumbers: digits('deva'),
    thaiNumbers: digits('thai'),
    ideographDigital: digits('hanidec'),
    chineseCounting: hanCounting,
    chineseCountingThousand: hanCounting,
    japaneseCounting: hanCounting,
    taiwaneseCounting: hanCounting,
    taiwaneseCountingThousand: hanCounting,
    ideographTraditional: sequence('甲乙丙丁戊己庚辛壬癸'),
    aiueoFullWidth: sequence(
      'アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン',
    ),
    irohaFullWidth: sequence(
      'イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン',
    ),
    ganada: sequence('가나다라마바사아자차카타파하'),
    chosung: sequence('ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ'),
    russianLower: letters(RUSSIAN),
    russianUpper: upper(letters(RUSSIAN)),
    hebrew1: sequence('אבגדהוזחטי'),
    hebrew2: sequence('אבגדהוזחטיכלמנסעפצקרשת'),
    arabicAlpha: sequence('أبتثجحخدذرزسشصضطظعغفقكلمنهوي'),
    arabicAbjad: sequence('أبجدهوزحطيكلمنسعفصقرشتثخذضظغ'),
    // A custom format is named by its first numbers.
    '001, 002, 003, ...': (value) => String(value).padStart(3, '0'),
    '0001, 0002, 0003, ...': (value) => String(value).padStart(4, '0'),
    '00001, 00002, 00003, ...': (value) => String(value).padStart(5, '0'),
  } satisfies Record<string, Numeral>),
);

/** Writes the number of a list item, note or page. An unknown format, or a value past its range, gives digits. */
export function formatNumeral(value: number, format = 'decimal'): string {
  return NUMERALS.get(format)?.(value) ?? String(value);
}
