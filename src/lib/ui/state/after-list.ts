import type { App } from '$lib/app';
import { until } from '$lib/base/signal';

const FIRST_PAINT_MS = 500;

/** Resolves once there is a conversation and the sidebar has had time to show it. Work that can wait starts then. */
export async function afterListShows({ list }: App): Promise<void> {
  await until(list.rows, (rows) => !!rows?.length);
  await new Promise((resolve) => setTimeout(resolve, FIRST_PAINT_MS));
}
