import type { ClientInit } from '@sveltejs/kit';
import { dev } from '$app/environment';
import { routeSignIn } from '$lib/ui/models/pending-sign-in';
import { keepOfflineCopy } from '$lib/ui/shell/updates';

export const init: ClientInit = () => {
  routeSignIn();
  if (!dev) keepOfflineCopy();
};
