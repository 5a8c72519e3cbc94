import { Gitea } from '../gitea/gitea';
import { gitHub } from '../github/github';
import type { GitHost, HostAccess, HostOptions } from '../host';

/** Sends nothing until a method is called. */
export function connect(access: HostAccess, options?: HostOptions): GitHost {
  return access.host === 'github' ? gitHub(access, options) : new Gitea(access, options);
}
