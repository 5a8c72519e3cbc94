import type { ClientInit } from '@sveltejs/kit';
import { dev } from '$app/environment';
// Modules are bundled in the order of their imports, and the first screen compresses better with the logic first.
import '$lib/app';
import { UI_FEATURES } from '$lib/features/ui';
import { actOncePerPress } from '$lib/ui/kit/single-press';
import { routeSignIn } from '$lib/ui/models/pending-sign-in';
import { followTypedAddresses } from '$lib/ui/shell/typed-address';
import { keepOfflineCopy } from '$lib/ui/shell/updates';

// Zod would otherwise probe for `eval`, which the Content Security Policy reports. Libraries build their schemas as
// they load, too early for `z.config`.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

export const init: ClientInit = () => {
  for (const feature of UI_FEATURES) feature.beforeRouting?.();
  routeSignIn();
  followTypedAddresses();
  actOncePerPress();
  if (!dev) keepOfflineCopy();
};
