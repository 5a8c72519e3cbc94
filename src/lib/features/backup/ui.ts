import type { UiFeature } from '$lib/ui/feature';
import { afterListShows } from '$lib/ui/state/after-list';

export const backupUi: UiFeature = {
  start: (app) =>
    void afterListShows(app).then(async () => (await import('$lib/backup/schedule')).startSchedule(app)),
  tables: () => import('./components/tables'),
};
