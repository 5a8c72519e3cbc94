/** The regions for which Unicode's locale data gives US Letter. */
const LETTER_REGIONS = 'BZ CA CL CO CR GT MX NI PA PH PR SV US VE'.split(' ');

/** The size of paper that is usual where a locale, such as `en-US`, is used. */
export function paperFor(locale: string): 'letter' | 'a4' {
  return LETTER_REGIONS.includes(new Intl.Locale(locale).maximize().region ?? '') ? 'letter' : 'a4';
}
