import { isRunning } from '$lib/workspace/scripts/consoles';
import { Orders } from '../live/command-queue';
import { HostedScripts } from '../live/hosted-scripts';
import {
  devicesOf,
  HEARTBEAT_MS,
  shownRuns,
  type Device,
  type Host,
  type Order,
  type Presence,
} from '../live/presence';
import type { SyncConfig } from '../membership/config';
import type { Membership } from '../membership/membership';
import type { Replica } from '../replication/replica';

/** An idle device rewrites its head this often, so that the others can tell when it was last seen. */
const IDLE_HEARTBEAT_MS = 15 * 60_000;
/** What has not moved for this long, such as a run that awaits approval, no longer keeps polling quick. */
const STILL_AFTER_MS = 2 * 60_000;
const NOTHING = '[]';

/** One exchange with the bucket at a time: data first, then what is happening now. */
export class Rounds {
  readonly orders = new Orders();
  readonly #scripts: HostedScripts;
  #underWay = NOTHING;
  #movedAt = 0;

  /** `onChange` is told when there is something new to announce. */
  constructor(
    private readonly host: Host,
    private readonly config: SyncConfig,
    private readonly replica: Replica<Presence>,
    private readonly membership: Membership,
    onChange: () => void,
  ) {
    this.#scripts = new HostedScripts(host, onChange);
  }

  get devices(): Device[] {
    return devicesOf(this.replica.heads, this.host.store.deviceId);
  }

  /** A run, a remote script or an order is under way, here or on another device, and is not just waiting. */
  get isLive(): boolean {
    return this.#underWay !== NOTHING && Date.now() - this.#movedAt < STILL_AFTER_MS;
  }

  /** Once `lost` is aborted, another tab sends this device's changes and writes its head. */
  async run(lost?: AbortSignal): Promise<{ received: boolean; sent: boolean }> {
    const { host, replica, membership, config } = this;
    const received = await membership.pull(replica);
    for (const order of this.orders.incoming(replica.heads, replica.session)) this.#obey(order);
    // Taken before the data is, so that no device hears of an order or a run's end ahead of what it rests on.
    const presence = this.#presence();
    await host.store.flush();
    const sent = !lost?.aborted && (await membership.send(() => replica.push()));
    const beats = config.remoteRuns || Object.keys(presence.runs).length > 0;
    const freshMs = beats ? HEARTBEAT_MS : IDLE_HEARTBEAT_MS;
    if (!lost?.aborted) await membership.send(() => replica.announce(presence, freshMs));
    if (!lost?.aborted) await membership.tidy(replica.heads);
    this.#noteProgress(received || sent);
    return { received, sent };
  }

  stop(): void {
    this.#scripts.stopAll();
  }

  #noteProgress(exchanged: boolean): void {
    const active = [this.#presence(), ...this.devices.filter(({ online }) => online)].flatMap(
      ({ runs, scripts, orders }) => [
        ...Object.entries(runs),
        ...Object.values(scripts).filter(isRunning),
        ...orders,
      ],
    );
    const underWay = JSON.stringify(active);
    if (exchanged || underWay !== this.#underWay) this.#movedAt = Date.now();
    this.#underWay = underWay;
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
    else if (order.type === 'console') this.#scripts.send(order.script, order.command);
  }
}
