import type { UiFeature } from '$lib/ui/feature';
import { actionsUi } from './actions/ui';
import { automationsUi } from './automations/ui';
import { backupUi } from './backup/ui';
import { childrenUi } from './children/ui';
import { consentsUi } from './consents/ui';
import { exportUi } from './export/ui';
import { goalsUi } from './goals/ui';
import { historySearchUi } from './history-search/ui';
import { imagesUi } from './images/ui';
import { importUi } from './import/ui';
import { mcpUi } from './mcp/ui';
import { pluginsUi } from './plugins/ui';
import { projectsUi } from './projects/ui';
import { repositoriesUi } from './repositories/ui';
import { runCodeUi } from './run-code/ui';
import { searchUi } from './search/ui';
import { skillsUi } from './skills/ui';
import { syncUi } from './sync/ui';
import { tasksUi } from './tasks/ui';

/** Every feature that adds to the interface. Where several fill one slot, they appear in this order. */
export const UI_FEATURES: readonly UiFeature[] = [
  childrenUi,
  tasksUi,
  goalsUi,
  projectsUi,
  searchUi,
  syncUi,
  automationsUi,
  actionsUi,
  runCodeUi,
  imagesUi,
  historySearchUi,
  skillsUi,
  mcpUi,
  pluginsUi,
  repositoriesUi,
  consentsUi,
  backupUi,
  importUi,
  exportUi,
];
