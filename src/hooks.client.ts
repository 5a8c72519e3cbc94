import type { ClientInit } from '@sveltejs/kit';
import { dev } from '$app/environment';
import { routeServerSignIn } from '$lib/features/mcp/components/pending-sign-in';
import { actOncePerPress } from '$lib/ui/kit/single-press';
import { routeSignIn } from '$lib/ui/models/pending-sign-in';
import { followTypedAddresses } from '$lib/ui/shell/typed-address';
import { keepOfflineCopy } from '$lib/ui/shell/updates';

// Zod would otherwise probe for `eval`, which the Content Security Policy reports. Libraries build their schemas as
// they load, too early for `z.config`.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

export const init: ClientInit = () => {
  routeServerSignIn();
  routeSignIn();
  followTypedAddresses();
  actOncePerPress();
  if (!dev) keepOfflineCopy();
};
