import type { Connection, ModelInfo, ModelRef } from '$lib/domain/models';
import { priceOf } from '$lib/models/catalogue';

export interface Match {
  ref: ModelRef;
  info: ModelInfo;
  provider: string;
}

/** The models whose name, id or provider holds every word of the query, with the present one first. */
export function searchModels(
  connections: Connection[],
  query: string,
  present: ModelRef | undefined,
): Match[] {
  const words = query.toLowerCase().split(/\s+/);
  const matches = connections.flatMap(({ id, name, preset, models, windows }) => {
    const unlisted = id === present?.connection && !models.some((model) => model.id === present.model);
    return (unlisted ? [{ id: present.model }, ...models] : models)
      .filter((info: ModelInfo) =>
        words.every((word) => `${name} ${info.id} ${info.name ?? ''}`.toLowerCase().includes(word)),
      )
      .map((info: ModelInfo) => ({
        ref: { connection: id, model: info.id },
        info: {
          ...info,
          contextWindow: windows?.[info.id] ?? info.contextWindow,
          price: priceOf(preset, info),
        },
        provider: name,
      }));
  });
  return matches.sort((a, b) => Number(isSame(b.ref, present)) - Number(isSame(a.ref, present)));
}

export function isSame(a: ModelRef, b: ModelRef | undefined): boolean {
  return a.connection === b?.connection && a.model === b.model;
}
