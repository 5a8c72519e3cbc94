import { excerpt } from '$lib/base/text';
import type { Spend } from '$lib/domain/conversation/conversation';
import type { EventTree } from '$lib/domain/conversation/event-tree';
import type { Usage } from '$lib/domain/models';
import { totalUsage } from '$lib/domain/spending';

const LABEL_LENGTH = 60;

const PURPOSES = new Map([
  ['title', 'Title'],
  ['summary', 'Summaries'],
  ['judge', 'Judge'],
  ['image', 'Images'],
  ['commit', 'Commit messages'],
  ['child', 'Child conversations'],
]);

export interface SpendRow {
  key: string;
  label: string;
  usage: Usage;
}

/** A row for each message, with every reply that it got, and then one for each other purpose. */
export function spendRows(spend: readonly Spend[], tree: EventTree): SpendRow[] {
  const turns = Map.groupBy(
    spend.filter(({ purpose }) => purpose === 'reply'),
    ({ turn }) => turn ?? '',
  );
  const others = Map.groupBy(
    spend.filter(({ purpose }) => purpose !== 'reply'),
    ({ purpose }) => purpose,
  );
  const row = (key: string, label: string, calls: Spend[]): SpendRow => ({
    key,
    label,
    usage: totalUsage(calls.map(({ usage }) => usage)),
  });
  return [
    ...[...turns].map(([id, calls], index) => {
      const event = tree.get(id);
      const text = event?.kind === 'user' ? excerpt(event.text, LABEL_LENGTH) : '';
      return row(id, text || `Turn ${index + 1}`, calls);
    }),
    ...[...others].map(([purpose, calls]) => row(purpose, PURPOSES.get(purpose) ?? purpose, calls)),
  ];
}
