/** A real S3 server on loopback: SeaweedFS, which checks signatures and obeys a bucket's CORS rule. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { AwsClient } from 'aws4fetch';
import { findProgram, SEAWEED } from '../../../scripts/conda.js';
import { freePorts } from './free-ports';

const KEYS = { keyId: 'easel-test', secretKey: 'easel-test-secret' };
const PORTS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

export type S3Server = Awaited<ReturnType<typeof launch>>;
export type TestBucket = Awaited<ReturnType<S3Server['newBucket']>>;

/** SeaweedFS takes seconds to claim its ports, and any connection on the machine can be given one meanwhile. */
export async function startS3Server(): Promise<S3Server> {
  try {
    return await launch();
  } catch (error) {
    if (String(error).includes('address already in use')) return startS3Server();
    throw error;
  }
}

async function launch() {
  const program = findProgram(SEAWEED);
  if (!program) throw new Error('This needs SeaweedFS. `npm run test:sync` installs it, or says how to.');
  const folder = mkdtempSync(join(tmpdir(), 'easel-s3-'));
  const credentials = [{ accessKey: KEYS.keyId, secretKey: KEYS.secretKey }];
  const identity = { name: 'test', credentials, actions: ['Admin', 'Read', 'Write', 'List'] };
  writeFileSync(join(folder, 'keys.json'), JSON.stringify({ identities: [identity] }));
  const ports = await freePorts(PORTS.length);
  const options = {
    ...Object.fromEntries(PORTS.map((name, at) => [name, ports[at]])),
    dir: folder,
    ip: '127.0.0.1',
    s3: true,
    's3.config': join(folder, 'keys.json'),
    's3.port.iceberg': 0,
    // Only a bucket's own rule lets the app in.
    's3.allowedOrigins': 'http://nobody.test',
    'master.telemetry': false,
    'master.volumeSizeLimitMB': 64,
    'volume.max': 500,
  };
  const flags = Object.entries(options).map(([name, value]) => `-${name}=${value}`);
  const server = spawn(program, [`-logdir=${folder}`, 'server', ...flags], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const log = text(server.stderr);
  const hasEnded = () => server.exitCode !== null || server.signalCode !== null;
  const address = `http://127.0.0.1:${ports[0]}`;
  const client = new AwsClient({
    accessKeyId: KEYS.keyId,
    secretAccessKey: KEYS.secretKey,
    service: 's3',
    retries: 0,
  });

  async function call(method: string, path: string, body?: BodyInit) {
    const response = await client.fetch(`${address}/${path}`, { method, body });
    expect(response.ok, `${method} ${path}: ${response.status}`).toBe(true);
    return response;
  }

  async function stop() {
    if (!hasEnded()) await Promise.all([once(server, 'exit'), server.kill('SIGKILL')]);
    rmSync(folder, { recursive: true, force: true });
  }

  /** A bucket takes writes only once the server has made room for it. */
  async function create(bucket: string) {
    await expect(async () => {
      if (hasEnded()) return;
      await client.fetch(`${address}/${bucket}`, { method: 'PUT' });
      await call('PUT', `${bucket}/ready`, 'stored');
    }).toPass({ timeout: 90_000, intervals: [250] });
    if (hasEnded()) throw new Error(`SeaweedFS has ended:\n${await log}`);
    await call('DELETE', `${bucket}/ready`);
  }

  let buckets = 0;
  async function newBucket() {
    const bucket = `bucket-${++buckets}`;
    await create(bucket);
    return {
      access: { address, bucket, region: '', ...KEYS },
      /** Takes the rule as the app shows it. */
      async allow(json: string) {
        const [rule] = JSON.parse(json) as Record<string, string[] | number>[];
        const tags = Object.entries(rule).flatMap(([name, values]) =>
          Array.isArray(values)
            ? values.map((value) => `<${name.slice(0, -1)}>${value}</${name.slice(0, -1)}>`)
            : `<${name}>${values}</${name}>`,
        );
        await call(
          'PUT',
          `${bucket}?cors`,
          `<CORSConfiguration><CORSRule>${tags.join('')}</CORSRule></CORSConfiguration>`,
        );
      },
      async names() {
        const listing = await (await call('GET', `${bucket}?list-type=2`)).text();
        return [...listing.matchAll(/<Key>(.*?)<\/Key>/g)].map(([, name]) => name);
      },
      get: async (name: string) => Buffer.from(await (await call('GET', `${bucket}/${name}`)).arrayBuffer()),
      put: (name: string, body: Uint8Array<ArrayBuffer>) => call('PUT', `${bucket}/${name}`, body),
    };
  }

  try {
    await create('first');
  } catch (error) {
    await stop();
    throw error;
  }
  return { newBucket, stop };
}
