import { graphic, image } from './drawings';
import { deckFile, picture, title } from './slides';
import { drawing, paragraph, run, wordFile } from './word';

/** A document and a deck that each store one picture. The deck's first slide only links to media at `outside`. */
export function illustratedFiles(outside = 'http://127.0.0.1') {
  const plan = graphic('picture', '<pic:pic><pic:blipFill><a:blip r:embed="plan"/></pic:blipFill></pic:pic>');
  const linked = {
    shapes: [
      title('Welcome'),
      picture('photo', 'Photo', [1, 2, 2, 2]),
      picture('photo', 'Film', [4, 2, 4, 4], '<a:videoFile r:link="film"/>'),
    ],
    related: {
      photo: { type: 'image', path: `${outside}/photo.png` },
      film: { type: 'video', path: `${outside}/film.mp4` },
    },
  };
  const stored = {
    shapes: [picture('plan', 'Plan', [1, 1, 2, 2])],
    related: { plan: image('ppt/media/plan.png') },
  };
  return {
    'a.docx': wordFile({
      body: paragraph(run(drawing(plan, 'Plan'))),
      related: { plan: image('word/media/plan.png') },
    }),
    'a.pptx': deckFile({ slides: [linked, stored] }),
  };
}
