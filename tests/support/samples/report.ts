import UPNG from 'upng-js';
import type { CommentThread, Picture, PreparedDocument } from '$lib/features/document-export/document';
import type { Block, Inline } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';

/** A document with every kind of block. */
export const REPORT = String.raw`# Rain gardens on the harbour front

A rain garden is a **shallow, planted basin** that takes the water from roofs and streets.[^cost] It drains *within a day*,
and ~~always~~ usually needs no pipe. See [the results](#results) and the [design guide](https://example.org/guide?a=1&b=2).

## Method

1. Survey the site.
   - Mark cables and drains.
   - Test the soil with ${'`'}soak --hours 24${'`'}.
2. Dig the basin.

   Keep the topsoil apart, since it goes back last.

   1. Loosen the floor.
   2. Add gravel.
3. Plant in autumn.[^plants]

After the first winter:

7. Weed the inlet.
8. Replace what died.

- [x] Permit granted
- [ ] Signs ordered

> Water that soaks in where it falls never floods a cellar.
>
> - It is cheap.
> - It is quiet.

## Results

| Site | Area (m²) | Drained | Remarks |
| --- | ---: | :-: | --- |
| Quay | 120 | yes | The inlet clogged twice with leaves, and now has a wider grate. |
| Market | 45 | no | Clay lies below half a metre.[^cost] |

![Inflow by month](inflow.png)

*Figure 1. Inflow by month*

The volume is $V = A \cdot d$, and the outflow follows from

$$
Q(t) = \frac{k A}{L} \sqrt[3]{h_0^2 - \sum_{i=1}^{n} x_i}
$$

### Logger

${'```'}python
def drained(levels):
    return levels[-1] < 0.01  # metres
${'```'}

---

مياه الأمطار تتسرب إلى التربة (حسب Darcy) خلال يوم واحد.

[^cost]: Prices are those of last spring.
[^plants]: Sedges and irises did best.

    They also shade the soil.
`;

export const FORMULAS = [
  String.raw`x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}`,
  String.raw`\int_0^\infty e^{-x^2}\,dx = \frac{\sqrt\pi}{2} \tag{1}`,
  String.raw`\lim_{n \to \infty} \left(1 + \frac1n\right)^n = \prod_{k} a_k`,
  String.raw`A = \begin{pmatrix} a & b \\ c & d \end{pmatrix} \begin{bmatrix} 1 \\ 0 \end{bmatrix}`,
  String.raw`|x| = \begin{cases} x & \text{if } x \ge 0 \\ -x & \text{otherwise} \end{cases}`,
  String.raw`\begin{aligned} (a+b)^2 &= (a+b)(a+b) \\ &= a^2 + 2ab + b^2 \end{aligned}`,
  String.raw`\hat{y} + \vec{v} + \overline{AB} + \underbrace{1 + 2}_{\text{sum}} + \binom{n}{k}`,
  String.raw`\argmax_{\theta \in \R} \braket{\phi | \psi} \lt \mathbb{E}[X] \precsim \sin \alpha`,
];

/** A PNG of bars. */
export function barsPicture(width = 600, height = 240): Picture {
  const pixels = new Uint8Array(width * height * 4).fill(255);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      if (x % 50 > 10 && y > (Math.floor(x / 50) * 67) % height)
        pixels.set([15, 110, 104], (y * width + x) * 4);
  return {
    type: 'image/png',
    bytes: new Uint8Array(UPNG.encode([pixels.buffer], width, height, 0)),
    width,
    height,
  };
}

/** Prepares a text without a browser. Every picture but `missing.png` is there. */
export function prepared(source: string, threads: CommentThread[] = [], locale = 'en-GB'): PreparedDocument {
  const blocks = parseMarkdown(source);
  const imagesIn = (nodes: (Block | Inline)[]): Inline[] =>
    nodes.flatMap((node) =>
      node.kind === 'file-image' && node.path !== 'missing.png' ? node : imagesIn(childNodesOf(node)),
    );
  const pictures = new Map(imagesIn(blocks).map((image) => [image, barsPicture()]));
  return { title: 'Sample', locale, blocks, pictures, comments: { source, threads } };
}

/** A thread on the text between « and » in `quote`, or on all of it. */
export function threadOn(source: string, quote: string, ...texts: string[]): CommentThread {
  const at = source.indexOf(quote.replace(/[«»]/g, ''));
  if (at < 0) throw new Error(`The source lacks ${quote}`);
  const [from, to] = quote.includes('«') ? [quote.indexOf('«'), quote.indexOf('»') - 1] : [0, quote.length];
  const messages = texts.map((text, index) => ({
    author: index % 2 ? 'Agent' : 'Author',
    text,
    time: 1.8e12,
  }));
  return { from: at + from, to: at + to, messages };
}
