import { Signal } from '$lib/domain/signal';

/** True from this tab's first import, restore or backup on. The first screen loads nothing else of them. */
export const hasJobs = new Signal(false);
