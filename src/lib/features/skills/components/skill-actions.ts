import type { App } from '$lib/app';
import { freePath } from '$lib/domain/paths';
import { SKILL_FILE, skillId } from '$lib/domain/plugins';
import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
import { toast } from '$lib/ui/kit/toast';
import type { PluginChoice } from '$lib/ui/profiles/plugin-choice';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import type { SkillPack } from '../skill-pack';
import InstallDialog from './InstallDialog.svelte';

const TEMPLATE = `---
name: my-skill
description: Say what this skill does, and when the agent should use it.
---

Write the steps for the agent to follow. Files in this folder, such as scripts/check.py, are installed too.
`;

/** Shows what a pack holds, and installs it if the user agrees. It is then switched on in `choice`. */
export async function offerToInstall(app: App, pack: SkillPack, choice?: PluginChoice): Promise<void> {
  const replaces = app.settings.plugins.get(skillId(pack.name)) !== undefined;
  if (!(await showDialog(InstallDialog, { pack, replaces }))) return;
  const skill = await app.store.showAsSaving(
    import('../skills').then(({ installSkill }) => installSkill(app, pack)),
  );
  if (choice && !choice.has(skill.id)) choice.set(skill.id, true);
  toast(`Installed ${skill.name}. Type /${skill.name} to use it.`);
}

/** Opens a copy of a pack in the conversation's canvas, or the beginnings of a new one. */
export async function writeInCanvas(view: ConversationView, pack?: SkillPack): Promise<void> {
  const { workspace } = view.session;
  const folder = freePath(pack?.name ?? 'my-skill', (name) =>
    workspace.files.value.some(({ path }) => `${path}/`.startsWith(`${name}/`)),
  );
  for (const { path, bytes } of pack?.files ?? [{ path: SKILL_FILE, bytes: TEMPLATE }]) {
    const { change } = await workspace.write(`${folder}/${path}`, bytes, {
      author: pack ? 'import' : 'user',
    });
    if (path === SKILL_FILE) view.openInCanvas(change.id);
  }
  view.closePanel();
}
