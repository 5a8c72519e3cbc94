import { belongsToOtherReact, moduleAt } from './addresses';
import { canonicalName } from './names';

/** The import name of our copy, for a bare specifier or for the address of a compatible module on a CDN. */
export function findLibrary(specifierOrAddress: string, pageText = ''): string | undefined {
  if (belongsToOtherReact(specifierOrAddress, pageText)) return undefined;
  if (specifierOrAddress === 'three') return 'three/old-lights';
  return canonicalName(specifierOrAddress) ?? moduleAt(specifierOrAddress);
}
