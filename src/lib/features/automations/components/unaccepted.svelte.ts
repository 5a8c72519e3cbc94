import type { App } from '$lib/app';
import type { Automation } from '$lib/domain/automations';
import { watchUnaccepted } from '$lib/store/device/accepted-automations';

/** The automations that wait for the user before this device runs them. Make it while a component starts. */
export class Unaccepted {
  list = $state.raw<Automation[]>([]);

  constructor({ store, settings }: App) {
    $effect(() => watchUnaccepted(store, settings, (list) => (this.list = list)));
  }
}
