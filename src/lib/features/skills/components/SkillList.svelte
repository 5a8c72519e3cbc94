<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import FileUp from '@lucide/svelte/icons/file-up';
  import FolderUp from '@lucide/svelte/icons/folder-up';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import { chooseFiles, type Chooser } from '$lib/ui/files/choose';
  import { idleUntil } from '$lib/ui/kit/actions';
  import Button from '$lib/ui/kit/Button.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import type { MenuItem } from '$lib/ui/kit/types';
  import type { PluginChoice } from '$lib/ui/profiles/plugin-choice';
  import PluginRow from '$lib/ui/profiles/PluginRow.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import type { SkillPack } from '../skill-pack';
  import { offerToInstall } from './skill-actions';

  /** `onwrite` opens a pack, or a new one, in a canvas. */
  const { choice, onwrite }: { choice?: PluginChoice; onwrite?: (pack?: SkillPack) => unknown } = $props();
  const app = getApp();
  const { plugins } = app.settings;
  const reading = new Job();

  let openId = $state<string>();
  const skills = $derived($plugins.filter((plugin) => plugin.kind === 'skill'));
  const open = $derived(skills.find(({ id }) => id === openId));
  const sources: MenuItem[] = $derived([
    {
      label: 'From a SKILL.md or zip',
      icon: FileUp,
      onselect: () => install({ accept: '.md,.zip,.skill', multiple: false }),
    },
    { label: 'From a folder', icon: FolderUp, onselect: () => install({ webkitdirectory: true }) },
    onwrite && { label: 'Write one in the canvas', icon: Pencil, onselect: () => onwrite() },
  ]);

  async function install(chooser: Chooser): Promise<void> {
    const files = await idleUntil(chooseFiles(chooser));
    if (files.length === 0) return;
    let pack: SkillPack | undefined;
    await reading.run(async () => {
      const { readChosenPack } = await import('../skill-pack');
      pack = await readChosenPack(files);
    });
    if (pack) await offerToInstall(app, pack, choice);
  }
</script>

{#if skills.length > 0}
  <ul aria-label="Skills" class="divide-y rounded-xl border">
    {#each skills as skill (skill.id)}
      <PluginRow
        plugin={skill}
        icon={BookOpen}
        detail={skill.description}
        {choice}
        onopen={() => (openId = skill.id)}
      />
    {/each}
  </ul>
{/if}
{#if reading.error}<Notice kind="error" title="The skill was not installed">{reading.error}</Notice>{/if}
<div>
  <Menu label="Add a skill" items={sources} align="start">
    {#snippet trigger(props)}<Button icon={Plus} busy={reading.busy} {...props}>Add a skill</Button>{/snippet}
  </Menu>
</div>

{#if open}
  <Lazy
    quiet
    load={() => import('./SkillDialog.svelte')}
    props={{ skill: open, onedit: onwrite, onclose: () => (openId = undefined) }}
  />
{/if}
