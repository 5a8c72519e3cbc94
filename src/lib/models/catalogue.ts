import type { ModelInfo, Price } from '$lib/domain/models';
import catalogue from './catalogue.json';

const CATALOGUE: Record<string, ModelInfo[]> = catalogue;
const SNAPSHOT_DATE = /-\d{4}-?\d\d-?\d\d$/;

/** What Easel itself knows of a provider's model. */
export function bundledInfo(preset: string, id: string): ModelInfo | undefined {
  const find = (wanted: string): ModelInfo | undefined =>
    CATALOGUE[preset]?.find((model) => model.id === wanted);
  return find(id) ?? find(id.replace(SNAPSHOT_DATE, ''));
}

/** A stored price may come from an older catalogue, so today's goes first. xAI lists its own, which is newer still. */
export function priceOf(preset: string, { id, price: stored }: ModelInfo): Price | undefined {
  const bundled = bundledInfo(preset, id)?.price;
  const changed =
    preset === 'xai' && stored && (stored.input !== bundled?.input || stored.output !== bundled.output);
  return changed ? stored : (bundled ?? stored);
}
