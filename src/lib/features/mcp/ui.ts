import type { UiFeature } from '$lib/ui/feature';
import { routeServerSignIn } from './components/pending-sign-in';

export const mcpUi: UiFeature = {
  beforeRouting: routeServerSignIn,
  tables: () => import('./components/tables'),
};
