import type { Page } from '@playwright/test';
import { timeOpening } from './measure';
import { messages } from './replies';

/** The last reply of every seeded conversation. */
export const LAST_REPLY = 'Noted.';

/** Seeding adds the last two messages. */
export const conversationOf = (count: number) => ({
  title: `${count} messages`,
  history: messages(count - 2),
});

/** Clicks a conversation in the sidebar, and gives the milliseconds until its end is on screen. */
export function openSeeded(page: Page, id: string) {
  return timeOpening(page, { link: `a[href="#/c/${id}"]`, message: 'article', text: LAST_REPLY });
}
