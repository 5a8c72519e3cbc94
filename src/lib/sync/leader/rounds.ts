import { isRunning } from '$lib/workspace/scripts/consoles';
import { CommandQueue } from '../live/command-queue';
import type { SyncHost } from '../live/host';
import { HostedScripts } from '../live/hosted-scripts';
import {
  devicesOf,
  HEARTBEAT_MS,
  shownRuns,
  type Device,
  type Presence,
  type RemoteCommand,
} from '../live/presence';
import type { SyncConfig } from '../membership/config';
import type { Membership } from '../membership/membership';
import type { Replica } from '../replication/replica';

/** An idle device rewrites its head this often, so that the others can tell when it was last seen. */
const IDLE_HEARTBEAT_MS = 15 * 60_000;
/** Activity that has not changed for this long, such as a run that awaits approval, no longer keeps polling fast. */
const STALLED_AFTER_MS = 2 * 60_000;
const NO_ACTIVITY = '[]';

/** Runs sync rounds. A round pulls, handles commands from other devices, pushes, and publishes this device's head. */
export class Rounds {
  readonly commands = new CommandQueue();
  readonly #scripts: HostedScripts;
  #activity = NO_ACTIVITY;
  #progressedAt = 0;

  /** `onChange` is called when there is something new to publish. */
  constructor(
    private readonly host: SyncHost,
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

  /** Whether a run, a remote script or a command is making progress, on this device or another. */
  get isLive(): boolean {
    return this.#activity !== NO_ACTIVITY && Date.now() - this.#progressedAt < STALLED_AFTER_MS;
  }

  /** Runs one round. Once `lost` is aborted, the remaining steps are left to the new leader. */
  async run(lost?: AbortSignal): Promise<{ received: boolean; sent: boolean }> {
    const { host, replica, membership, config } = this;
    const received = await membership.pull(replica);
    for (const command of this.commands.incoming(replica.heads, replica.session)) this.#handle(command);
    // Presence is captured before the push, so no device learns of a command or a run's end before the data it needs.
    const presence = this.#presence();
    await host.store.flush();
    const sent = !lost?.aborted && (await membership.guardWrites(() => replica.push()));
    const needsHeartbeat = config.remoteRuns || Object.keys(presence.runs).length > 0;
    const maxAgeMs = needsHeartbeat ? HEARTBEAT_MS : IDLE_HEARTBEAT_MS;
    if (!lost?.aborted) await membership.guardWrites(() => replica.publishHead(presence, maxAgeMs));
    if (!lost?.aborted) await membership.cleanUp(replica.heads);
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
    const activity = JSON.stringify(active);
    if (exchanged || activity !== this.#activity) this.#progressedAt = Date.now();
    this.#activity = activity;
  }

  #presence(): Presence {
    const { name, remoteRuns } = this.config;
    return {
      name,
      remoteRuns,
      runs: shownRuns(this.host.runs.here.value, this.config),
      scripts: this.#scripts.consoles,
      orders: this.commands.outgoing(this.replica.heads),
    };
  }

  /** A device that does not allow remote runs still lets the others stop a run. */
  #handle(request: RemoteCommand): void {
    const isStop = request.type === 'run' && request.command.type === 'stop';
    if (!this.config.remoteRuns && !isStop) return;
    if (request.type === 'run') this.host.runs.send(request.command);
    else if (request.type === 'start')
      void this.#scripts.start(request.id, request.conversation, request.file);
    else if (request.type === 'console') this.#scripts.send(request.script, request.command);
  }
}
