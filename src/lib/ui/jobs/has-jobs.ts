import { Signal } from '$lib/base/signal';

/** A key in the tab's session storage. It is present at the start if a reload interrupted a job. */
export const INTERRUPTED_JOB_KEY = 'easel.job-cut-short';

/** True once this tab has started an import, restore or backup. Only then is the code for their banner loaded. */
export const hasJobs = new Signal(INTERRUPTED_JOB_KEY in sessionStorage);
