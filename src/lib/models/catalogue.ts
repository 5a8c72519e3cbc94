import type { ModelInfo, Price } from '$lib/domain/models';
import catalogue from './catalogue.json';

const CATALOGUE: Record<string, ModelInfo[]> = catalogue;
const SNAPSHOT_DATE = /-\d{4}-?\d\d-?\d\d$/;

/** A model's entry in the catalogue that is bundled with Easel. */
export function bundledInfo(preset: string, id: string): ModelInfo | undefined {
  const find = (wanted: string): ModelInfo | undefined =>
    CATALOGUE[preset]?.find((model) => model.id === wanted);
  return find(id) ?? find(id.replace(SNAPSHOT_DATE, ''));
}

/**
 * A model's current price. The catalogue wins over a stored price, which may come from an older catalogue. xAI is
 * the exception, because it lists its current prices itself.
 */
export function priceOf(preset: string, { id, price: stored }: ModelInfo): Price | undefined {
  const bundled = bundledInfo(preset, id)?.price;
  const changed =
    preset === 'xai' && stored && (stored.input !== bundled?.input || stored.output !== bundled.output);
  return changed ? stored : (bundled ?? stored);
}
