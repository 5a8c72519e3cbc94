/** What providers refuse whatever their protocol: pictures past their limits, and schemas of certain shapes. */
import { imageDimensionsFromData } from 'image-dimensions';
import type { ChatRequest, Json } from './script';

export interface PictureRules {
  count?: number;
  /** Of all the pictures, as Base64. */
  totalBytes?: number;
  /** Of each picture, as Base64. */
  bytes?: number;
  minSide?: number;
  maxSide?(count: number): number;
  types?: string[];
}

/** Every object within a value, itself included. */
function nodesOf(value: Json): Json[] {
  return typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(nodesOf)] : [];
}

/** The pictures of a request, in order, with what their bytes say of them. */
export function picturesIn(request: ChatRequest) {
  return nodesOf(request.messages ?? request.input).flatMap((node) => {
    const url = node.image_url?.url ?? node.image_url;
    const [label, data] = url ? url.slice(5).split(';base64,') : [node.media_type, node.data];
    if (!label) return [];
    return [{ label, size: data.length, ...imageDimensionsFromData(Buffer.from(data, 'base64')) }];
  });
}

export function checkPictures(request: ChatRequest, rules: PictureRules = {}): string | undefined {
  const pictures = picturesIn(request);
  const { count = Infinity, totalBytes = Infinity, bytes = Infinity, minSide = 1 } = rules;
  if (pictures.length > count) return `Too many images provided. This model supports up to ${count} images`;
  if (pictures.reduce((sum, { size }) => sum + size, 0) > totalBytes) return 'The images are too large';
  for (const { label, size, type, width = 0, height = 0 } of pictures) {
    if (label !== `image/${type}`) return `The data does not match the media type ${label}`;
    if (rules.types && !rules.types.includes(type!)) return `Unsupported MIME type: ${label}`;
    if (size > bytes) return 'An image exceeds the maximum size';
    if (Math.min(width, height) < minSide) return 'An image is too small';
    if (Math.max(width, height) > (rules.maxSide?.(pictures.length) ?? Infinity))
      return 'At least one of the image dimensions exceeds the max allowed size';
  }
}

/** A gateway may lead to any provider, so every server holds a schema to the rules of Anthropic and OpenAI. */
export function checkSchemas({ tools = [] }: ChatRequest): string | undefined {
  for (const tool of tools) {
    const schema = tool.input_schema ?? (tool.function ?? tool).parameters;
    if (schema.type !== 'object' || ['anyOf', 'oneOf', 'allOf', 'not', 'enum'].some((key) => key in schema))
      return 'A schema must be an object, without oneOf, allOf or anyOf at the top level';
    if (Object.keys(schema.properties).some((key) => !/^[\w.-]{1,64}$/.test(key)))
      return 'Property keys should match pattern';
    if (nodesOf(schema).some(({ type, items }) => type === 'array' && (!items || Array.isArray(items))))
      return 'An array schema needs one schema for its items';
  }
}
