export interface OfferedModel {
  name: string;
  /** The publisher's own repository on Hugging Face. */
  repository: string;
  file: string;
  /** The approximate size of the file. */
  bytes: number;
  licence: string;
  note: string;
}

/** Small models that are trained to call tools. */
export const OFFERED_MODELS: OfferedModel[] = [
  {
    name: 'LFM3 1.7B',
    repository: 'LiquidAI/LFM3-1.7B-GGUF',
    file: 'LFM3-1.7B-Q4_K_M.gguf',
    bytes: 1.1e9,
    licence: 'LFM Open License',
    note: 'Try this first. Commercial use is limited.',
  },
  {
    name: 'MiniCPM5 2B',
    repository: 'openbmb/MiniCPM5-2B-GGUF',
    file: 'MiniCPM5-2B-Q4_K_M.gguf',
    bytes: 1.56e9,
    licence: 'Apache-2.0',
    note: 'The largest here, and the slowest.',
  },
  {
    name: 'Qwen3 0.6B',
    repository: 'Qwen/Qwen3-0.6B-GGUF',
    file: 'Qwen3-0.6B-Q8_0.gguf',
    bytes: 0.64e9,
    licence: 'Apache-2.0',
    note: 'The smallest, for simple requests.',
  },
];

export const pageOf = ({ repository }: OfferedModel): string => `https://huggingface.co/${repository}`;
