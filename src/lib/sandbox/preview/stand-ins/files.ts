/**
 * The stand-ins in this folder know nothing of the frame or the app, so an exported page uses them too. This one makes
 * a running page find workspace files where a site would find its server's.
 */
import { workspaceAddress } from '$lib/domain/links';
import { Attributes } from './attributes';
import { watchMarkup } from './markup';
import { serveFetch, serveXmlHttpRequest } from './requests';
import { serveWorkers } from './workers';
import { WorkspaceFiles, type ReadBlob } from './workspace-files';

/** `path` is the page's own. `linkedPath(href, path)` gives the workspace path of what `readFile` is asked for. */
export function provideFiles(path: string, readFile: ReadBlob): void {
  serveFetch(readFile, workspaceAddress(path));
  serveXmlHttpRequest(readFile);
  serveWorkers(readFile);
  const files = new WorkspaceFiles(readFile);
  const attributes = new Attributes(files);
  attributes.intercept();
  watchMarkup(files, attributes);
}
