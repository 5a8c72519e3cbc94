<!-- @component Opens a pull request for the branch that was pushed, and then links to it. -->
<script lang="ts">
  import GitPullRequest from '@lucide/svelte/icons/git-pull-request';
  import { onMount, untrack } from 'svelte';
  import { withHandle } from '$lib/base/pool';
  import type { BaseMove, PullRequest, Remote } from '$lib/domain/checkout';
  import { UnsentText } from '$lib/ui/conversation/unsent-text.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextArea from '$lib/ui/kit/fields/TextArea.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import { toast } from '$lib/ui/kit/toast';
  import type { WorkingTree } from '$lib/workspace/checkout/checkout';
  import { openedBranchOf, ownBranchOf } from '../checkout-state';
  import { describeBranch, openPullRequest } from '../pull-request';
  import { connectToWrite } from '../write-access';
  import { describePush, placeOf, type CommitSource } from './commit-form.svelte';
  import PullRequestLink from './PullRequestLink.svelte';
  import RateLimitWait from './RateLimitWait.svelte';

  interface Props {
    source: CommitSource;
    tree: WorkingTree;
    /** The commit that has just been made. */
    pushed?: BaseMove;
    onanswer: () => void;
  }

  const { source, tree, pushed, onanswer }: Props = $props();

  const { app, place, checkout, volume } = untrack(() => ({ ...source, ...tree, place: placeOf(source) }));
  const branch = ownBranchOf(checkout) ?? '';
  const suggested = describeBranch(checkout);
  const typedTitle = new UnsentText(app.drafts, place, 'pull-title');
  const typedBody = new UnsentText(app.drafts, place, 'pull-body');
  const title = $derived(typedTitle.text ?? suggested.title);
  const body = $derived(typedBody.text ?? suggested.body);
  const [connecting, opening] = [new Job(), new Job()];
  let target = $state(openedBranchOf(checkout) ?? '');
  let waitUntil = $state<number>();
  let opened = $state.raw<PullRequest>();
  let isOpen = true;

  const connect = (signal: AbortSignal): ReturnType<typeof connectToWrite> =>
    connectToWrite(app.store, checkout.remote as Remote, { signal, onWait: (until) => (waitUntil = until) });

  onMount(() => {
    void connecting.run(async (signal) => {
      const { info } = await connect(signal);
      target ||= info.defaultBranch;
    });
    return () => {
      isOpen = false;
      connecting.cancel();
    };
  });

  async function open(): Promise<void> {
    if (opening.busy) return;
    connecting.cancel();
    const request = { branch, target: target.trim(), title: title.trim(), body: body.trim() };
    await opening.run(async (signal) => {
      const { host } = await connect(signal);
      opened = await withHandle(app.sessions.openVolume(volume.id), (held) =>
        openPullRequest(held, host, request),
      );
      typedTitle.text = typedBody.text = undefined;
    });
    if (!isOpen && opening.error) toast(`No pull request was opened. ${opening.error}`, { kind: 'error' });
  }
</script>

<Dialog title="Open pull request" description="{checkout.name} · {branch}" onclose={onanswer}>
  <div class="space-y-4">
    {#if opened}
      <Notice title="The pull request is open.">
        Later commits to {branch} join it.
        {#snippet actions()}{#if opened}<PullRequestLink request={opened} />{/if}{/snippet}
      </Notice>
    {:else}
      {#if pushed}<Notice>{describePush(pushed)}</Notice>{/if}
      <TextField label="Title" bind:value={() => title, (text) => (typedTitle.text = text)} />
      <TextArea label="Description" rows={6} bind:value={() => body, (text) => (typedBody.text = text)} />
      <TextField
        label="Target branch"
        hint="The branch that the changes are offered to."
        spellcheck={false}
        autocapitalize="off"
        bind:value={target}
      />
    {/if}
  </div>

  {#snippet footer()}
    {#if opening.error ?? connecting.error}
      <Notice kind="error" class="basis-full">{opening.error ?? connecting.error}</Notice>
    {/if}
    <RateLimitWait until={waitUntil} />
    {#if opened}
      <Button {@attach (button: HTMLElement) => button.focus()} variant="primary" onclick={() => onanswer()}>
        Done
      </Button>
    {:else}
      <Button onclick={() => onanswer()}>Not now</Button>
      <Button
        variant="primary"
        icon={GitPullRequest}
        busy={opening.busy}
        disabled={!title.trim() || !target.trim()}
        onclick={open}
      >
        Open pull request
      </Button>
    {/if}
  {/snippet}
</Dialog>
