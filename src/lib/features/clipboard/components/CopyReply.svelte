<script lang="ts">
  import { replyText, type ReplyItem } from '$lib/domain/conversation/transcript';
  import CopyButton from '$lib/ui/kit/CopyButton.svelte';
  import { linkedFile } from '$lib/workspace/delivered-files';
  import type { Session } from '$lib/workspace/session';

  const { session, item }: { session: Session; item: ReplyItem } = $props();

  const loading = import('../illustrated');
  // If it cannot be loaded, the button copies the plain text.
  loading.catch(() => undefined);

  async function html(): Promise<string> {
    const { workspace, conversation } = session;
    const { illustratedText } = await loading;
    return illustratedText({
      path: '',
      text: replyText(item),
      async readFile(path) {
        const file = linkedFile(workspace, conversation.path.value, path);
        return file && workspace.read(file.id);
      },
    });
  }
</script>

<CopyButton text={() => replyText(item)} {html} />
