import { Signal } from '$lib/base/signal';

/** In the tab's session storage, after a reload that cut a job short. */
export const CUT_SHORT = 'easel.job-cut-short';

/** True from this tab's first import, restore or backup on. The first screen loads nothing else of them. */
export const hasJobs = new Signal(CUT_SHORT in sessionStorage);
