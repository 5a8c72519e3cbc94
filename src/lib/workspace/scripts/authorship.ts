import type { WorkspaceFile } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import { scriptLanguageOf } from './language';
import type { Snapshot } from './snapshot';

/**
 * Names the last revisions that the user did not make, of a script and of the scripts that it mentions.
 * Empty when all of that code is the user's own. Leave to use the network holds while this stays the same.
 */
export function foreignRevisions(snapshot: Snapshot, script: WorkspaceFile): string {
  const candidates = snapshot.files.filter((file) => scriptLanguageOf(file));
  const involved = new Set([script]);
  for (const { path } of involved) {
    const words = new Set(wordsOf(snapshot.text(path)));
    for (const file of candidates) {
      const name = baseName(file.path.replace(/(\/__init__)?\.[^./]+$/, ''));
      if (wordsOf(name).every((word) => words.has(word))) involved.add(file);
    }
  }
  return [...involved]
    .flatMap(
      ({ id }) =>
        snapshot.workspace.revisions(id).findLast(({ author }) => author !== 'user' && author !== 'folder')
          ?.id ?? [],
    )
    .sort()
    .join();
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}
