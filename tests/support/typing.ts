/** A long sitting at one document, which the budgets for storage are stated for. */
import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import { prose, SITTING, stretches } from './sitting';

export { SITTING };

/** Writes `essay.md` in the conversation `essay`, and types in it. Gives the file's id. */
export function typeAtLength(app: App, afterPause?: (pause: number) => Promise<unknown>) {
  return withHandle(app.sessions.open('essay'), async ({ conversation, workspace }) => {
    conversation.begin();
    const { change } = await workspace.write('essay.md', prose(SITTING.document, 1), { author: 'user' });
    await withHandle(workspace.openCanvas(change.id), async ({ text }) => {
      for (const [pause, { at, typed }] of stretches().entries()) {
        [...typed].forEach((key, offset) => text.insert(at + offset, key));
        await workspace.checkpoint();
        await app.store.saved();
        await afterPause?.(pause);
      }
    });
    return change.id;
  });
}
