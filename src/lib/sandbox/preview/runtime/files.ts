import { linkedPath } from '$lib/domain/links';
import { provideFiles } from '../stand-ins/files';
import { log } from './console';
import { ask } from './port';

/** The app reads each file, since loading one can change what the page may reach. */
export function routeFiles(path: string): void {
  provideFiles(path, async (href) => {
    const file = await ask<Blob | undefined>({ read: href });
    const name = linkedPath(href, path) ?? href;
    if (!file) log({ level: 'warn', text: `The page asked for ${name}, which is not in the workspace.` });
    return file;
  });
}
