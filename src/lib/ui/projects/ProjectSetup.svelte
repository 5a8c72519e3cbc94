<script lang="ts">
  import FileArchive from '@lucide/svelte/icons/file-archive';
  import Trash from '@lucide/svelte/icons/trash';
  import { goto } from '$app/navigation';
  import type { Project } from '$lib/domain/projects';
  import { deleteProject } from '$lib/workspace/projects';
  import { getApp } from '../app-context';
  import { backUp } from '../backup/back-up';
  import Button from '../kit/Button.svelte';
  import Select from '../kit/Select.svelte';
  import SettingField from '../kit/SettingField.svelte';
  import { showDialog } from '../kit/show-dialog';
  import TextArea from '../kit/TextArea.svelte';
  import { attempt } from '../kit/toast';
  import { deletionScope } from '../sidebar/deletion-scope';
  import DeleteDialog from './DeleteDialog.svelte';

  const { project }: { project: Project } = $props();

  const { store, settings } = getApp();
  const { profiles } = settings;
  const choices = $derived([
    { value: '', label: 'Your default agent' },
    ...$profiles.map(({ id, name }) => ({ value: id, label: name })),
  ]);
  const update = (changes: Partial<Project>): void => settings.projects.put({ ...project, ...changes });

  function parseName({ value }: HTMLInputElement): string {
    if (!value.trim()) throw new Error('Give the project a name.');
    return value.trim();
  }

  async function remove(): Promise<void> {
    const { id, name } = project;
    const all = await store.db.list.toArray();
    const members = all.filter((row) => row.project === id);
    const scope = deletionScope(members, all, { withProject: true });
    const fate = await showDialog(DeleteDialog, { name, count: members.length, scope });
    if (!fate) return;
    await goto('#/');
    await deleteProject(store, settings, id, fate);
  }
</script>

<div class="space-y-5 overflow-y-auto p-4">
  <SettingField
    label="Name"
    value={project.name}
    maxlength={100}
    parse={parseName}
    onchange={(name) => update({ name })}
  />
  <TextArea
    label="Instructions"
    hint="Every conversation in the project gives these to its agent."
    rows={8}
    bind:value={() => project.instructions ?? '', (instructions) => update({ instructions })}
  />
  <Select
    label="Agent"
    hint="The profile that new conversations start with."
    options={choices}
    value={project.profile ?? ''}
    onchange={(profile) => update({ profile: profile || undefined })}
  />
  <div class="flex flex-wrap gap-2">
    <Button
      icon={FileArchive}
      onclick={() => attempt(() => backUp({ store, settings }, { project: project.id }))}
    >
      Export as a backup
    </Button>
    <Button icon={Trash} onclick={() => attempt(remove)}>Delete project</Button>
  </div>
</div>
