const BRITISH_ZONES = /^Europe\/(?:London|Belfast|Guernsey|Jersey|Isle_of_Man|Gibraltar)$/;

/** The languages with a Latin code page of their own, which the British hint would rule out. */
const OTHER_LATIN = /^(?:az|bs|cs|et|hr|hu|lt|lv|pl|ro|sk|sl|sq|sr|tr|vi)\b/;

/**
 * The top-level domain that tells the detector where the user is. Without one, it takes `£12` for `Ł12`. A Western one
 * rules out Central European, Turkish and Baltic text, so it is given only in Britain, where it gains more than it loses.
 */
export function encodingHint(): 'uk' | undefined {
  const languages = (globalThis.navigator as Partial<Navigator> | undefined)?.languages ?? [];
  const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
  // Browsers all over Europe are set to British English, so there the time zone says more.
  const isBritish = /^Europe\//.test(timeZone)
    ? BRITISH_ZONES.test(timeZone)
    : [locale, languages[0]].includes('en-GB');
  return isBritish && !languages.some((language) => OTHER_LATIN.test(language)) ? 'uk' : undefined;
}
