/** What dialogs, alert dialogs and sheets have in common. */
import * as Primitive from 'radix-ui/dialog';
import { Glyph } from '../common/glyph';
import { FADE, FOCUS_RING, styled } from '../common/styled';

export const BACKDROP = `fixed inset-0 z-50 bg-black/50 ${FADE}`;
export const CENTRED = `fixed top-1/2 left-1/2 z-50 grid max-h-[calc(100dvh-2rem)] w-[calc(100%-2rem)] max-w-lg -translate-1/2 gap-4 overflow-y-auto rounded-xl border bg-background p-6 shadow-lg outline-none data-[state=open]:zoom-in-95 ${FADE}`;
export const TITLE = 'text-lg leading-tight font-semibold';
export const DESCRIPTION = 'text-sm text-muted-foreground';

export const Header = styled('div', 'flex flex-col gap-1.5');
export const Footer = styled('div', 'flex flex-col-reverse gap-2 sm:flex-row sm:justify-end');

export const CloseButton = styled(
  Primitive.Close,
  `absolute top-2.5 right-2.5 m-0 rounded-md p-2 opacity-70 hover:opacity-100 ${FOCUS_RING}`,
  {
    'aria-label': 'Close',
    children: <Glyph name="close" />,
  },
);
