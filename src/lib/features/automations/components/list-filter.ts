import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { FilterChoices, ListFilter } from '$lib/ui/entries';
import type { MenuItem } from '$lib/ui/kit/types';

declare module '$lib/ui/entries' {
  interface FilterChoices {
    /** Which conversations to list of those that automations started. */
    runs?: 'all' | 'hide' | 'only';
    /** With `only`, the automations whose runs are shown. None chosen means all of them. */
    automations?: string[];
  }
}

/** A pinned conversation always passes. */
function passesAutomations(
  { pinned, automation }: ConversationRow,
  { runs = 'all', automations = [] }: FilterChoices,
): boolean {
  if (pinned || runs === 'all') return true;
  if (runs === 'hide') return !automation;
  return !!automation && (automations.length === 0 || automations.includes(automation.id));
}

/** The Filter menu's part on automation runs. It is left out until there is a run. */
function automationItems(
  rows: readonly ConversationRow[],
  filter: FilterChoices,
  change: (filter: FilterChoices) => void,
): MenuItem[] {
  const { runs = 'all' } = filter;
  // Oldest first, so that each automation goes by the name of its newest run.
  const names = new Map(
    rows
      .toReversed()
      .flatMap(({ automation }) => (automation ? [[automation.id, automation.name] as const] : [])),
  );
  if (names.size === 0 && runs === 'all') return [];
  const chosen = runs === 'only' ? (filter.automations ?? []) : [];
  // A choice stays in the menu after its runs are gone, so that it can be taken back.
  for (const id of chosen) if (!names.has(id)) names.set(id, 'An automation with no runs');
  const modes = [
    ['all', 'All'],
    ['hide', 'Hide'],
    ['only', 'Only'],
  ] as const;
  return [
    { heading: 'Automation runs' },
    ...modes.map(([mode, label]) => ({
      label,
      radio: true,
      checked: runs === mode,
      onselect: () => change({ runs: mode, automations: [] }),
    })),
    ...[...names].map(([id, label]) => ({
      label,
      checked: chosen.includes(id),
      onselect: () =>
        change({
          runs: 'only',
          automations: chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id],
        }),
    })),
  ];
}

export const AUTOMATION_RUNS: ListFilter = {
  passes: passesAutomations,
  isActive: ({ runs = 'all' }) => runs !== 'all',
  items: automationItems,
};
