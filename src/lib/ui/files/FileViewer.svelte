<!-- @component A file shown in place of the tree, where there is no canvas to open it in. -->
<script lang="ts">
  import type { FilePlace } from '$lib/domain/file-places';
  import type { WorkspaceFile } from '$lib/domain/files';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import { formatBytes } from '../kit/format';
  import Menu from '../kit/overlays/Menu.svelte';
  import type { MenuItem } from '../kit/types';
  import BackBar from './BackBar.svelte';
  import { followLink } from './file-links';
  import FileContent from './FileContent.svelte';

  interface Props {
    workspace: Workspace;
    file: WorkspaceFile;
    menu: MenuItem[];
    onback: () => void;
    onview: (fileId: string) => void;
  }

  const { workspace, file, menu, onback, onview }: Props = $props();

  let linked = $state.raw<{ id: string; place?: FilePlace }>();

  function follow(path: string, place?: FilePlace): void {
    followLink(workspace, path, (id) => {
      linked = { id, place };
      onview(id);
    });
  }
</script>

<BackBar
  title={file.path}
  detail="{formatBytes(file.revision.size)} · revision {file.revision.number}"
  {onback}
>
  <Menu label="File actions" items={menu} />
</BackBar>
{#key `${file.path} ${file.revision.hash}`}
  <FileContent {workspace} {file} place={linked?.id === file.id ? linked.place : undefined} onopen={follow} />
{/key}
