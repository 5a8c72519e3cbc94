<!-- @component A file shown in place of the tree, where there is no canvas to open it in. -->
<script lang="ts">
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
</script>

<BackBar
  title={file.path}
  detail="{formatBytes(file.revision.size)} · revision {file.revision.number}"
  {onback}
>
  <Menu label="File actions" items={menu} />
</BackBar>
{#key `${file.path} ${file.revision.hash}`}
  <FileContent {workspace} {file} onopen={(path) => followLink(workspace, path, onview)} />
{/key}
