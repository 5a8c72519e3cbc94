<!-- @component A deleted file's revisions, and the content of the chosen one. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { WorkspaceFile } from '$lib/domain/files';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import Button from '../kit/Button.svelte';
  import Menu from '../kit/overlays/Menu.svelte';
  import BackBar from './BackBar.svelte';
  import { askToErase } from './deleted-actions';
  import { downloadFile, revisionReader } from './file-actions';
  import { followLink } from './file-links';
  import FileContent from './FileContent.svelte';
  import RevisionList from './RevisionList.svelte';

  interface Props {
    workspace: Workspace;
    file: WorkspaceFile;
    detail: string;
    onrestore: () => void;
    onback: () => void;
    onview: (fileId: string) => void;
  }

  const { workspace, file, detail, onrestore, onback, onview }: Props = $props();

  let chosenId = $state<string>();
  const revisions = $derived(workspace.revisions(file.id).toReversed());
  const revision = $derived(revisions.find(({ id }) => id === chosenId) ?? file.revision);
  const source = $derived(revisionReader(workspace, revision));
</script>

<BackBar title={file.path} {detail} back="All deleted files" {onback}>
  <Button onclick={onrestore}>Restore file</Button>
  <Menu
    label="File actions"
    items={[
      { label: 'Download this revision', icon: Download, onselect: () => downloadFile(source, file) },
      { label: 'Delete for good', icon: Trash, danger: true, onselect: () => askToErase(workspace, [file]) },
    ]}
  />
</BackBar>
<div class="@container flex min-h-0 grow flex-col">
  <RevisionList {revisions} chosen={revision} onchoose={({ id }) => (chosenId = id)} />
  {#key revision.hash}
    <FileContent
      {workspace}
      file={{ ...file, revision }}
      onopen={(path) => followLink(workspace, path, onview)}
    />
  {/key}
</div>
