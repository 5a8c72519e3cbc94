import type { App } from '$lib/app';
import type { Automation } from '$lib/domain/automations';
import { watchUnaccepted } from '$lib/store/device/accepted-automations';

/** The automations that the user must accept before they run here. Create it while a component initialises. */
export class Unaccepted {
  list = $state.raw<Automation[]>([]);

  constructor({ store, settings }: App) {
    $effect(() => watchUnaccepted(store, settings, (list) => (this.list = list)));
  }
}
