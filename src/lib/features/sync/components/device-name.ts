const SYSTEMS = [
  ['iPhone', 'iPhone'],
  ['iPad', 'iPad'],
  ['Android', 'Android phone'],
  ['Mac', 'Mac'],
  ['Windows', 'Windows computer'],
  ['CrOS', 'Chromebook'],
  ['Linux', 'Linux computer'],
] as const;

export const NAME_LENGTH = 40;

/** A first name for this device, which the user can change. */
export function suggestName(): string {
  return SYSTEMS.find(([sign]) => navigator.userAgent.includes(sign))?.[1] ?? 'Computer';
}
