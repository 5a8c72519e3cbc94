/**
 * A skill is a folder of instructions (SKILL.md) and supporting files that the user installs. The model sees only each
 * skill's name and description until it loads one.
 */
import * as z from 'zod';
import type { Run } from '$lib/agent/run';
import type { Services } from '$lib/agent/services';
import { defineTool, type Tool } from '$lib/agent/tool';
import { SKILL_FILE, skillId, type Skill } from '$lib/domain/plugins';
import { SETTINGS_DOC } from '$lib/store/documents/document-ids';
import type { SkillPack } from './skill-pack';

/** Replaces any skill of the same name, which stays switched on wherever it was. */
export async function installSkill(services: Services, pack: SkillPack): Promise<Skill> {
  const { store, settings } = services;
  const { name, description } = pack;
  const files = await Promise.all(
    pack.files.map(async ({ path, bytes }) => ({
      path,
      size: bytes.length,
      hash: await store.blobs.put(SETTINGS_DOC, bytes),
    })),
  );
  const skill: Skill = { kind: 'skill', id: skillId(name), name, description, files };
  const replaced = settings.plugins.get(skill.id);
  settings.plugins.put(skill);
  if (replaced?.kind === 'skill') await releaseFiles(services, replaced);
  return skill;
}

export async function removeSkill(services: Services, skill: Skill): Promise<void> {
  services.settings.plugins.delete(skill.id);
  await releaseFiles(services, skill);
}

/** Reads an installed skill's text and files from the store. */
export async function readInstalledPack({ store }: Services, skill: Skill): Promise<SkillPack> {
  const { parseSkillFile } = await import('./skill-file');
  const files = await Promise.all(
    skill.files.map(async ({ path, hash }) => ({ path, bytes: await store.blobs.get(hash) })),
  );
  const main = files.find(({ path }) => path === SKILL_FILE);
  return { ...parseSkillFile(new TextDecoder().decode(main?.bytes)), files };
}

/** Gives the instructions for the model, and puts the skill's other files where its tools can reach them. */
export async function loadSkill({ services, session: { workspace } }: Run, skill: Skill): Promise<string> {
  const { instructions, files } = await readInstalledPack(services, skill);
  const folder = `skills/${skill.name}/`;
  const others = files.filter(({ path }) => path !== SKILL_FILE);
  await workspace.checkpoint();
  for (const { path, bytes } of others) {
    const copy = workspace.find(folder + path)?.revision;
    const isCurrent = skill.files.some((file) => file.path === path && file.hash === copy?.hash);
    // A copy that was edited in this conversation is never overwritten.
    if (!copy || (copy.author === 'import' && !isCurrent))
      await workspace.write(folder + path, bytes, { author: 'import', origin: 'skill' });
  }
  const filesNote =
    `Paths in this skill are relative to ${folder} in the workspace, which holds: ` +
    `${others.map(({ path }) => path).join(', ')}. Read them with read_file, and run scripts with run_code. ` +
    'To pass arguments, run python3, node or bash from Bash.';
  return [`<skill name="${skill.name}">`, instructions, '</skill>', others.length > 0 && filesNote]
    .filter(Boolean)
    .join('\n');
}

export function skillTool(skills: Skill[]): Tool {
  return defineTool({
    name: 'use_skill',
    // The user enabled each skill, so the tool needs no permission and is offered to small models too.
    group: 'always',
    inLightSet: true,
    description: [
      'Load a skill’s instructions. When one fits the request, load it first and follow it. The skills:',
      ...skills.map(({ name, description }) => `- ${name}: ${description}`),
    ].join('\n'),
    input: { name: z.string() },
    activity: ({ name }) => (name ? `Loading the skill ${name}` : 'Loading a skill'),

    async run({ name }, run) {
      const skill = skills.find((candidate) => candidate.name === name.trim().toLowerCase());
      if (!skill)
        throw new Error(
          `There is no skill named ${name}. Use one of: ${skills.map((each) => each.name).join(', ')}.`,
        );
      return { title: `Used the skill ${skill.name}`, output: await loadSkill(run, skill) };
    },
  });
}

/** Lets the store delete those of a skill's files that no installed skill uses. */
async function releaseFiles({ store, settings }: Services, { files }: Skill): Promise<void> {
  await store.saved();
  const inUse = new Set(
    settings.plugins.value.flatMap((plugin) =>
      plugin.kind === 'skill' ? plugin.files.map(({ hash }) => hash) : [],
    ),
  );
  await store.blobs.release(
    SETTINGS_DOC,
    files.map(({ hash }) => hash).filter((hash) => !inUse.has(hash)),
  );
}
