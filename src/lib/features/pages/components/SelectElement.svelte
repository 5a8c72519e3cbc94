<!-- @component Starts and cancels the selection of an element. While it has the focus, the arrow keys move through the page. -->
<script lang="ts">
  import MousePointerClick from '@lucide/svelte/icons/mouse-pointer-click';
  import type { PickerCommand } from '$lib/sandbox/preview/messages';
  import Button from '$lib/ui/kit/Button.svelte';
  import type { Picker } from '../picker';

  const { picker, disabled }: { picker: Picker; disabled: boolean } = $props();

  const STEPS: Partial<Record<string, PickerCommand>> = {
    ArrowDown: 'next',
    ArrowRight: 'next',
    ArrowUp: 'previous',
    ArrowLeft: 'parent',
  };
  const selecting = $derived(picker.state);

  function toggle(event: MouseEvent & { currentTarget: HTMLElement }): void {
    if ($selecting) return picker.stop();
    // Safari does not focus a button that is clicked.
    event.currentTarget.focus();
    picker.start();
  }

  function steer(event: KeyboardEvent): void {
    const chooses = $selecting?.pointed !== undefined && ['Enter', ' '].includes(event.key);
    const command = chooses ? 'choose' : STEPS[event.key];
    if (!$selecting || !command) return;
    event.preventDefault();
    picker.command(command);
  }

  function cancel(event: KeyboardEvent): void {
    if (!$selecting || event.key !== 'Escape') return;
    event.preventDefault();
    picker.stop();
  }
</script>

<svelte:window onkeydowncapture={cancel} />

<Button
  size="sm"
  variant="ghost"
  icon={MousePointerClick}
  title="Select element"
  aria-pressed={!!$selecting}
  class="aria-pressed:bg-soft! aria-pressed:text-accent!"
  {disabled}
  onclick={toggle}
  onkeydown={steer}
>
  <span class="@max-md:sr-only">Select element</span>
</Button>
