import mermaidUrl from 'mermaid/dist/mermaid.min.js?url';
import { dataUrl } from '$lib/base/data-url';
import { openFrame, unlessCrashed, type WorkerFrame } from '../frame/frame';

/** A picture for an `<img>`, where an SVG can run nothing and fetch nothing. */
export interface Drawing {
  url: string;
  width: number;
}

export type DiagramColours = Record<'page' | 'side' | 'ink' | 'muted' | 'accent' | 'soft' | 'line', string>;

const TIME_LIMIT_MS = 20_000;

/** The colours of a chart's series. Each stands out on a light and on a dark page, and can carry white text. */
const SERIES =
  '#16827a #b85c1c #5568d4 #b8467e #647d1f #8a58c4 #2479b0 #c2453d #8c6d1f #6b7280 #2e8540 #96604f'.split(
    ' ',
  );

// Mermaid needs no DOM, so it runs in a worker inside the frame and cannot hold up the page.
const WORKER = `onmessage = ({ ports: [port] }) => {
  port.onmessage = async ({ data: { library, source, config }, ports: [reply] }) => {
    if (library) return (0, eval)(library);
    try {
      mermaid.initialize(config);
      const { svg, width } = await mermaid.render('diagram', source);
      reply.postMessage({ svg, width });
    } catch (error) {
      reply.postMessage({ error: error.message });
    }
  };
};`;

const PAGE = `<script>
onmessage = ({ ports }) => new Worker("data:text/javascript,${encodeURIComponent(WORKER)}").postMessage(null, ports);
</script>`;

let renderer: Promise<WorkerFrame> | undefined;

async function start(): Promise<WorkerFrame> {
  const response = await fetch(mermaidUrl).catch(() => undefined);
  if (!response?.ok) throw new Error('The diagram library could not be loaded. Try again while online.');
  const library = await response.text();
  const frame = openFrame({ html: PAGE, network: false });
  await unlessCrashed(frame, frame.loaded);
  frame.port.postMessage({ library });
  return frame;
}

/** Draws Mermaid source. Rejects with Mermaid's own message for a syntax error. */
export async function drawDiagram(source: string, colours: DiagramColours): Promise<Drawing> {
  const starting = (renderer ??= start());
  const frame = await starting.catch((error: unknown) => {
    renderer = undefined;
    throw error;
  });
  if (renderer !== starting || frame.hasCrashed()) {
    frame.remove();
    if (renderer === starting) renderer = undefined;
    return drawDiagram(source, colours);
  }
  const { port1, port2 } = new MessageChannel();
  frame.port.postMessage({ source, config: configure(colours) }, [port2]);
  const { svg, width, error } = await new Promise<Record<string, unknown>>((resolve) => {
    const timer = setTimeout(() => {
      frame.remove();
      renderer = undefined;
      resolve({ error: 'The diagram took too long to draw.' });
    }, TIME_LIMIT_MS);
    port1.onmessage = ({ data }) => {
      clearTimeout(timer);
      resolve(Object(data) as Record<string, unknown>);
    };
  });
  port1.close();
  if (typeof svg !== 'string') throw new Error(String(error));
  return { url: await dataUrl(svg, 'image/svg+xml'), width: Number(width) };
}

function configure({ page, side, ink, muted, accent, soft, line }: DiagramColours): object {
  return {
    securityLevel: 'strict',
    theme: 'base',
    themeVariables: {
      fontSize: '14px',
      background: page,
      textColor: ink,
      lineColor: muted,
      primaryColor: soft,
      primaryTextColor: ink,
      primaryBorderColor: accent,
      edgeLabelBackground: page,
      clusterBkg: side,
      clusterBorder: line,
      noteBkgColor: side,
      noteTextColor: ink,
      noteBorderColor: line,
      ...Object.fromEntries(SERIES.map((colour, index) => [`pie${index + 1}`, colour])),
      pieOpacity: 1,
      pieSectionTextColor: '#ffffff',
      pieStrokeColor: page,
      pieOuterStrokeColor: page,
      xyChart: { plotColorPalette: SERIES.join() },
    },
  };
}
