<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import { page } from '$app/state';
</script>

<a href="#/automations" class="row" aria-current={page.route.id === '/automations' ? 'page' : undefined}>
  <Clock />Automations
</a>
