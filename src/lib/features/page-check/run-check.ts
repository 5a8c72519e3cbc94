/** The work of `check_page`, which is loaded with its first call. */
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import type { CallContext } from '$lib/agent/tool';
import { requireFile, withoutInventedRoot } from '$lib/agent/tools/file-access';
import { seesPictures } from '$lib/agent/tools/read-pictures';
import { unlessAborted } from '$lib/base/async';
import type { ToolOutcome } from '$lib/domain/conversation/events';
import { redraw } from '$lib/models/request/redraw';
import { canSeal } from '$lib/sandbox/frame/frame';
import type { Page } from '$lib/sandbox/preview/build/build-page';
import { isPage } from '$lib/workspace/preview/access';
import { readPageStorage } from '$lib/workspace/preview/site-storage';
import { riskOf } from './approval';
import { DEFAULT_WIDTH } from './arguments';
import { Check, type CheckPlan } from './check';
import { loadInspector } from './hidden-page';
import { pagesUsing } from './importers';
import { TOOL_NAME, type Action } from './protocol';
import { Site } from './site';

export { riskOf };

export async function planCheck(
  run: Run,
  path: string,
  actions: Action[],
  width: number,
): Promise<CheckPlan> {
  const { workspace } = run.session;
  const file = await requireFile(run, withoutInventedRoot(run, path));
  if (!isPage(file)) {
    const pages = listOf(workspace.files.value.filter(isPage).map((each) => each.path));
    throw new Error(`${file.path} is not a page. Check an .html, .jsx or .tsx file${pages && `: ${pages}`}.`);
  }
  const site = new Site(workspace);
  const items = readPageStorage(workspace, file.id);
  run.show({ activity: `Checking ${file.path}` });
  const loading = Promise.all([site.build(file.path, run.signal), loadInspector(), canSeal()]);
  const [page, script, sealed] = await unlessAborted(loading, run.signal);
  return { site, page, script, sealed, items, actions, width };
}

export async function runCheck(plan: CheckPlan, run: Run, { approval }: CallContext): Promise<ToolOutcome> {
  const approved = new Set([plan.page.path]);
  /** An approval covers the page whose code it showed, so each further page needs its own. */
  async function admit(page: Page): Promise<boolean> {
    if (plan.sealed || approval === 'never' || approved.has(page.path)) return true;
    const answer = await run.ask({ tool: TOOL_NAME, ...(await riskOf(plan.site, page, false)) });
    run.show({ activity: `Checking ${page.path}` });
    if (answer.approved) approved.add(page.path);
    return answer.approved;
  }

  const check = new Check(plan, run.signal, admit);
  const withScreenshot = seesPictures(run);
  const bitmap = await check.run({ withScreenshot });
  const picture = bitmap && (await redraw(bitmap, true));
  const { findings } = check;
  const closing = findings.hasErrors ? await adviceOnUsers(plan) : [];
  if (withScreenshot && !picture && findings.view) closing.push('No screenshot could be made.');
  return {
    title: findings.title(plan.width !== DEFAULT_WIDTH),
    output: findings.report(closing),
    failed: !findings.view,
    ...(picture && {
      images: [{ hash: await run.session.putBlob(picture.bytes), mediaType: picture.mediaType }],
    }),
  };
}

/** A component that is part of a page often cannot run by itself. */
async function adviceOnUsers({ site, page: { path } }: CheckPlan): Promise<string[]> {
  const users = /\.[jt]sx$/i.test(path) ? await pagesUsing(site, path) : [];
  if (users.length === 0) return [];
  return [
    `${path} ran alone here, without props or context, which may be the only fault. Before you change it, check the page that uses it: ${listOf(users)}.`,
  ];
}
