import { toast } from '../kit/toast';

/** A file that differs from the workspace's must not do so unannounced. */
export function sayKeysRemoved(paths: string[]): void {
  if (paths.length === 0) return;
  const names = new Intl.ListFormat('en').format(
    paths.length > 3 ? [...paths.slice(0, 2), `${paths.length - 2} more files`] : paths,
  );
  toast(`A stored key is blanked out in ${names}. Download a file by itself to get it as it is.`);
}
