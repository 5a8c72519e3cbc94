/** Writes a real Llama model of about 100 kB, whose weights make it answer anything with TINY_ANSWER. */

const WORDS = ['Hello', '▁from', '▁here'];
export const TINY_ANSWER = 'Hello from here';

const WIDTH = 32;
const TYPE = { u32: 4, i32: 5, f32: 6, text: 8, list: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };
const TEMPLATE =
  "{% for message in messages %}{{ message['role'] }}:{{ message['content'] }}\n{% endfor %}assistant:";

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.concat([u32(value), u32(0)]);
const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const typed = (type: number, ...parts: Buffer[]) => Buffer.concat([u32(type), ...parts]);
const list = (type: number, items: Buffer[]) => typed(TYPE.list, u32(type), u64(items.length), ...items);

export function tinyGguf(): Buffer {
  const bytes = Array.from(
    { length: 256 },
    (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
  );
  const tokens = ['<unk>', '<s>', '</s>', ...bytes, ...WORDS];
  const kinds = [
    TOKEN.unknown,
    TOKEN.control,
    TOKEN.control,
    ...bytes.map(() => TOKEN.byte),
    ...WORDS.map(() => TOKEN.normal),
  ];
  const metadata = Object.entries({
    'general.architecture': typed(TYPE.text, text('llama')),
    'llama.context_length': typed(TYPE.u32, u32(8192)),
    'llama.embedding_length': typed(TYPE.u32, u32(WIDTH)),
    'llama.feed_forward_length': typed(TYPE.u32, u32(WIDTH)),
    'llama.block_count': typed(TYPE.u32, u32(1)),
    'llama.attention.head_count': typed(TYPE.u32, u32(1)),
    'llama.attention.layer_norm_rms_epsilon': typed(TYPE.f32, f32(1e-5)),
    'tokenizer.ggml.model': typed(TYPE.text, text('llama')),
    'tokenizer.ggml.tokens': list(TYPE.text, tokens.map(text)),
    'tokenizer.ggml.token_type': list(TYPE.i32, kinds.map(u32)),
    'tokenizer.chat_template': typed(TYPE.text, text(TEMPLATE)),
  });

  // The one layer adds nothing. Each token's embedding is its place in the answer, which selects the next token.
  const next = [...WORDS, '</s>'];
  const perToken = (weight: (token: string, column: number) => number) => ({
    shape: [WIDTH, tokens.length],
    values: tokens.flatMap((token) => Array.from({ length: WIDTH }, (_, column) => weight(token, column))),
  });
  const ones = { shape: [WIDTH], values: Array(WIDTH).fill(1) };
  const zeros = { shape: [WIDTH, WIDTH], values: Array(WIDTH * WIDTH).fill(0) };
  const tensors = Object.entries({
    token_embd: perToken((token, column) => Number(column === WORDS.indexOf(token) + 1)),
    output: perToken((token, column) => (next[column] === token ? 20 : 0)),
    ...Object.fromEntries(['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => [name, ones])),
    ...Object.fromEntries(
      ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map((name) => [
        `blk.0.${name}`,
        zeros,
      ]),
    ),
  });

  let offset = 0;
  const header = Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(tensors.length),
    u64(metadata.length),
    ...metadata.flatMap(([key, value]) => [text(key), value]),
    ...tensors.flatMap(([name, { shape, values }]) => {
      const entry = [text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
      offset += values.length * 4;
      return entry;
    }),
  ]);
  const padding = Buffer.alloc((32 - (header.length % 32)) % 32);
  return Buffer.concat([
    header,
    padding,
    ...tensors.map(([, { values }]) => Buffer.from(Float32Array.from(values).buffer)),
  ]);
}
