import { expect, test } from 'vitest';
import { prepared, REPORT } from '../../../../tests/support/samples/report';
import { languageOf } from './language';

const GERMAN =
  'Die Gezeiten entstehen durch die Anziehung des Mondes. Zweimal am Tag steigt das Wasser an der Küste, und zweimal fällt es wieder. Wer im Watt wandern will, muss die Zeiten kennen.';
const DANISH =
  'Tidevandet opstår på grund af månens tiltrækning. To gange om dagen stiger vandet ved kysten, og to gange falder det igen. Den, der vil gå en tur i vadehavet, skal kende tiderne.';

test.each([
  ['en-US', 'de', GERMAN],
  ['de-CH', 'de-CH', GERMAN],
  ['da-DK', 'da-DK', DANISH],
  ['de-DE', 'en', REPORT],
  ['en-GB', 'en-GB', REPORT],
  ['en-US', 'en-US', 'Guten Tag'],
  ['en-US', 'zh', '潮汐是由月球的引力引起的。'.repeat(12)],
])('for a user in %s, a text is in %s', (locale, language, text) => {
  expect(languageOf(prepared(text, [], locale))).toBe(language);
});
