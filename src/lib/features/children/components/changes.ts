import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import { readRedactor } from '$lib/store/device/secrets';
import { warnKeysRemoved } from '$lib/ui/files/keys-removed';
import { download } from '$lib/ui/kit/download';
import type { Session } from '$lib/workspace/session';
import { applyChanges, type ApplyResult } from '../copies/apply';
import { childDifferences } from '../copies/changes';
import { diffsOf, gitPatch, type FileDiff } from '../copies/patch';
import type { ChildFiles } from '../model';

export interface Review {
  title: string;
  files?: ChildFiles;
  diffs: FileDiff[];
}

export function loadReview({ sessions, store }: App, id: string, parent: Session): Promise<Review> {
  return withHandle(sessions.open(id), async (child) => ({
    title: child.conversation.title,
    files: child.conversation.meta.value.files,
    diffs: await diffsOf(await childDifferences(child, parent.workspace), store.blobs),
  }));
}

export function applyToParent({ sessions, runs }: App, id: string): Promise<ApplyResult> {
  return withHandle(sessions.open(id), (child) =>
    withHandle(sessions.open(child.conversation.meta.value.parent ?? id), (parent) => {
      if (parent === child || parent.deleted.value)
        throw new Error('The parent conversation is gone. Download a patch instead.');
      if (runs.states.value.has(id)) throw new Error('The child is still running. Wait for it, or stop it.');
      return applyChanges(child, parent.workspace);
    }),
  );
}

export async function downloadPatch({ store }: App, { title, diffs }: Review): Promise<void> {
  const redactor = await readRedactor(store);
  const name =
    redactor
      .text(title)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'changes';
  download(`${name}.patch`, new Blob([redactor.text(gitPatch(diffs))]));
  warnKeysRemoved(diffs.flatMap(({ path, lines }) => (redactor.json(lines) === lines ? [] : path)));
}
