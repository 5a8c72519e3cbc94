import type { ClientInit } from '@sveltejs/kit';
import { dev } from '$app/environment';
import { keepOfflineCopy } from '$lib/ui/shell/updates';

export const init: ClientInit = () => {
  if (!dev) keepOfflineCopy();
};
