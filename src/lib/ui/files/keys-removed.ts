import { toast } from '../kit/toast';

/** Tells the user which downloaded files had a stored key blanked out, since they now differ from the workspace's. */
export function warnKeysRemoved(paths: string[]): void {
  if (paths.length === 0) return;
  const names = new Intl.ListFormat('en').format(
    paths.length > 3 ? [...paths.slice(0, 2), `${paths.length - 2} more files`] : paths,
  );
  toast(`A stored key is blanked out in ${names}. Download a file by itself to get it as it is.`);
}
