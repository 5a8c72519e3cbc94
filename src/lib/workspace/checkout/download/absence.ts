import type { Absence, BaseFile } from '$lib/domain/checkout';
import { MAX_FILE_BYTES } from '$lib/domain/files';

const EXPLANATIONS: Record<Absence, string> = {
  binary: 'is a binary file, which is downloaded when it is needed.',
  large: 'is a large file, which is downloaded when it is needed.',
  'too-large': `is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB for one file, so Easel cannot open or change it.`,
  lfs: 'is kept in Git LFS. The repository holds only a pointer to it, so Easel cannot open or change it.',
  link: 'is a symbolic link, which Easel does not follow or change.',
  submodule: 'is a submodule. Its files are in another repository, which has to be opened by itself.',
  name: 'has a name that a workspace cannot hold, so Easel cannot open or change it.',
  excluded: 'was left out when the files were brought in.',
};

/** Says why a file of the base is not in the workspace, in whole sentences for the user or the model. */
export function describeAbsence({ path, absence, reason, target }: BaseFile): string {
  // A newer version of Easel may know further reasons.
  const explanation = (absence && EXPLANATIONS[absence]) ?? 'is not in the workspace.';
  return `${path} ${explanation}${reason ? ` Reason: ${reason}.` : ''}${target ? ` It points to ${target}.` : ''}`;
}
