<!-- @component Tells the user that errors from a preview will go with their next message, and lets them keep those back. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import { formatCount } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import type { ChatProps } from '$lib/ui/slots';
  import { PreviewErrors } from '../preview-errors';
  import { followRename, isAbout, untoldErrors } from '../untold-errors';

  const { view, session }: ChatProps = $props();

  const kept = $derived(PreviewErrors.of(view.app.store));
  const reports = $derived(kept.reports);
  // The files are read so that this follows their changes.
  const waiting = $derived(view.files && !view.run ? untoldErrors($reports, session, view.path) : []);
</script>

{#each waiting as { path, errors } (path)}
  <div
    class="mx-auto flex w-full max-w-[calc(var(--container-column)+3.5rem)] items-center gap-2 ps-8 pe-7 pb-1 text-xs text-muted phone:ps-5 phone:pe-2"
  >
    <CircleAlert size={14} class="text-danger" />
    <p class="min-w-0 grow wrap-anywhere">
      Your next message tells the agent of {formatCount(errors.length, 'error')} in {path}.
    </p>
    <IconButton
      icon={X}
      size="sm"
      label="Leave out the errors"
      onclick={() =>
        kept.forget(
          (report) => followRename(report, session.workspace).path === path && isAbout(report, session),
        )}
    />
  </div>
{/each}
