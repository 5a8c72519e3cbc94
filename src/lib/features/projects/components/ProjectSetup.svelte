<script lang="ts">
  import FileArchive from '@lucide/svelte/icons/file-archive';
  import Trash from '@lucide/svelte/icons/trash';
  import { goto } from '$app/navigation';
  import type { Project } from '$lib/domain/projects';
  import { backUp } from '$lib/features/backup/components/back-up';
  import { allRows } from '$lib/store/conversations/rows';
  import Button from '$lib/ui/kit/Button.svelte';
  import Select from '$lib/ui/kit/fields/Select.svelte';
  import SettingField from '$lib/ui/kit/fields/SettingField.svelte';
  import TextArea from '$lib/ui/kit/fields/TextArea.svelte';
  import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
  import { attempt } from '$lib/ui/kit/toast';
  import { deletionScope } from '$lib/ui/sidebar/deletion-scope';
  import { getApp } from '$lib/ui/state/app-context';
  import { deleteProject } from '$lib/workspace/projects';
  import DeleteDialog from './DeleteDialog.svelte';

  const { project }: { project: Project } = $props();

  const app = getApp();
  const { store, settings } = app;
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
    const all = await allRows(store);
    const members = all.filter((row) => row.project === id);
    const scope = deletionScope(members, all, { withProject: true });
    const choice = await showDialog(DeleteDialog, { name, count: members.length, scope });
    if (!choice) return;
    await goto('#/');
    await deleteProject(store, settings, id, choice);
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
    <Button icon={FileArchive} onclick={() => attempt(() => backUp(app, { project: project.id }))}>
      Export as a backup
    </Button>
    <Button icon={Trash} onclick={() => attempt(remove)}>Delete project</Button>
  </div>
</div>
