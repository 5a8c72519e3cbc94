import { isRunning } from '$lib/workspace/scripts/consoles';
import type { SyncConfig } from './config';
import { HostedScripts } from './hosted-scripts';
import { Orders } from './orders';
import {
  devicesOf,
  HEARTBEAT_MS,
  shownRuns,
  type Device,
  type Host,
  type Order,
  type Presence,
} from './presence';
import type { Replica } from './replica';

/** An idle device rewrites its head this often, so that the others can tell when it was last seen. */
const IDLE_HEARTBEAT_MS = 15 * 60_000;

/** One exchange with the bucket at a time: data first, then what is happening now. */
export class Rounds {
  readonly orders = new Orders();
  readonly #scripts: HostedScripts;

  /** `onChange` is told when there is something new to announce. */
  constructor(
    private readonly host: Host,
    private readonly config: SyncConfig,
    private readonly replica: Replica<Presence>,
    onChange: () => void,
  ) {
    this.#scripts = new HostedScripts(host, onChange);
  }

  get devices(): Device[] {
    return devicesOf(this.replica.heads, this.host.store.deviceId);
  }

  /** A run, a remote script or an order is under way, here or on another device. */
  get isLive(): boolean {
    return [this.#presence(), ...this.devices.filter(({ online }) => online)].some(
      ({ runs, scripts, orders }) =>
        Object.keys(runs).length + orders.length > 0 || Object.values(scripts).some(isRunning),
    );
  }

  async run(): Promise<{ received: boolean; sent: boolean }> {
    const { host, replica, config } = this;
    const received = await replica.pull();
    for (const order of this.orders.incoming(replica.heads, replica.session)) this.#obey(order);
    // Taken before the data is, so that no device hears of an order or a run's end ahead of what it rests on.
    const presence = this.#presence();
    await host.store.flush();
    const sent = await replica.push();
    const beats = config.remoteRuns || Object.keys(presence.runs).length > 0;
    await replica.announce(presence, beats ? HEARTBEAT_MS : IDLE_HEARTBEAT_MS);
    return { received, sent };
  }

  stop(): void {
    this.#scripts.stopAll();
  }

  #presence(): Presence {
    const { name, remoteRuns } = this.config;
    return {
      name,
      remoteRuns,
      runs: shownRuns(this.host.runs.here.value, this.config),
      scripts: this.#scripts.shown,
      orders: this.orders.outgoing(this.replica.heads),
    };
  }

  #obey(order: Order): void {
    const onlyStops = order.type === 'run' && order.command.type === 'stop';
    if (!this.config.remoteRuns && !onlyStops) return;
    if (order.type === 'run') this.host.runs.send(order.command);
    else if (order.type === 'start') void this.#scripts.start(order.id, order.conversation, order.file);
    else this.#scripts.send(order.script, order.command);
  }
}
