import BookOpen from '@lucide/svelte/icons/book-open';
import { baseName } from '$lib/domain/paths';
import { SKILL_FILE } from '$lib/domain/plugins';
import type { UiTables } from '$lib/ui/feature';

export default {
  slots: {
    aboveEditor: [
      {
        when: ({ open }) => baseName(open.file.path) === SKILL_FILE,
        load: () => import('./SkillBar.svelte'),
      },
    ],
  },
  tools: { use_skill: { icon: BookOpen } },
} satisfies UiTables;
