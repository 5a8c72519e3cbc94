<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import type { Terminal } from '../terminal';

  const { terminal, host, onanswer }: { terminal: Terminal; host: string; onanswer: () => void } = $props();

  function answer(allowed: boolean, lasting = false): void {
    onanswer();
    terminal.answerNetwork(host, allowed, lasting);
  }
</script>

<Notice kind="warning" title="Let this command use the network?" class="mx-3 mb-2">
  <p>
    It wants to reach <strong class="font-medium wrap-anywhere">{host}</strong>, and could send this
    conversation’s files there. It may run code that someone else wrote.
  </p>
  {#snippet actions()}
    <Button onclick={() => answer(false)}>Deny</Button>
    <Button
      title="Allow this host for every command, until the shell exits"
      onclick={() => answer(true, true)}
    >
      Trust until exit
    </Button>
    <Button variant="primary" onclick={() => answer(true)}>Allow</Button>
  {/snippet}
</Notice>
