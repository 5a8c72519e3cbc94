<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import { editorUrl } from '$lib/workspace/folder/editors';
  import type { Mirror } from '$lib/workspace/folder/mirror';
  import { linkedMirror } from '$lib/workspace/folder/mirrors';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import { attempt, toast } from '../kit/toast';
  import { viewOf } from '../state/view.svelte';
  import { downloadFile } from './file-actions';
  import EditorDialog from './folder/EditorDialog.svelte';

  interface Props {
    session: Session;
    fileId: string;
    /** The header is crowded, so the label shows only in a wide pane. */
    compact?: boolean;
  }

  const { session, fileId, compact = false }: Props = $props();

  const view = $derived(viewOf(session));
  let settingUp: Mirror | undefined = $state.raw();

  async function open(): Promise<void> {
    const { workspace } = session;
    const volume = workspace.volumeOf(fileId);
    const mirror = await linkedMirror(volume);
    await workspace.checkpoint();
    await mirror?.sync();
    const file = volume.file(fileId);
    const editor = mirror?.state.value?.editor;
    if (editor && mirror.holds(file.path)) return location.assign(editorUrl(editor, file.path));

    await downloadFile(workspace, file);
    const explain = (reason: string, label: string, onselect: () => void): void =>
      toast(`Downloaded ${file.path}, because ${reason}.`, { action: { label, onselect } });
    if (!mirror)
      explain('an editor can only open a file in a linked folder', 'Link a folder', () => view.showFiles());
    else if (!mirror.holds(file.path))
      explain('it is not mirrored to the linked folder', 'Check folder', () => view.showFiles());
    else explain("the linked folder's path is not known", 'Give the path', () => (settingUp = mirror));
  }
</script>

<Button icon={ExternalLink} title="Open in IDE" onclick={() => attempt(open)}>
  <span class={['phone:sr-only', compact && '@max-2xl:sr-only']}>Open in IDE</span>
</Button>

{#if settingUp}<EditorDialog mirror={settingUp} onclose={() => (settingUp = undefined)} />{/if}
