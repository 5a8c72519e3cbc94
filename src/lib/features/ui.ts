import type { UiFeature } from '$lib/ui/feature';
import { automationsUi } from './automations/ui';
import { backupUi } from './backup/ui';
import { mcpUi } from './mcp/ui';
import { projectsUi } from './projects/ui';
import { repositoriesUi } from './repositories/ui';
import { quickOpenUi } from './quick-open/ui';
import { searchUi } from './search/ui';
import { syncUi } from './sync/ui';
import { tasksUi } from './tasks/ui';
import { terminalUi } from './terminal/ui';

/**
 * Every feature that adds to the interface. Where several fill one slot, they appear in this order.
 * A feature has a `ui.ts` of its own only if it needs more than its tables.
 */
export const UI_FEATURES: readonly UiFeature[] = [
  { tables: () => import('./children/components/tables') },
  tasksUi,
  { tables: () => import('./goals/components/tables') },
  projectsUi,
  searchUi,
  syncUi,
  automationsUi,
  { tables: () => import('./formatted/components/tables') },
  { tables: () => import('./actions/components/tables') },
  { tables: () => import('./run-code/components/tables') },
  terminalUi,
  { tables: () => import('./page-check/components/tables') },
  { tables: () => import('./clipboard/components/tables') },
  { tables: () => import('./review/components/tables') },
  { tables: () => import('./comments/components/tables') },
  { tables: () => import('./document-export/components/tables') },
  { tables: () => import('./images/components/tables') },
  { tables: () => import('./pages/components/tables') },
  { tables: () => import('./page-export/components/tables') },
  { tables: () => import('./pdf/components/tables') },
  { tables: () => import('./history-search/components/tables') },
  { tables: () => import('./skills/components/tables') },
  { tables: () => import('./tables/components/tables') },
  mcpUi,
  { tables: () => import('./plugins/components/tables') },
  repositoriesUi,
  { tables: () => import('./changes/components/tables') },
  { tables: () => import('./commits/components/tables') },
  { tables: () => import('./consents/components/tables') },
  { tables: () => import('./office/components/tables') },
  { tables: () => import('./archives/components/tables') },
  quickOpenUi,
  backupUi,
  { tables: () => import('./engines/components/tables') },
  { tables: () => import('./import/components/tables') },
  { tables: () => import('./export/components/tables') },
];
