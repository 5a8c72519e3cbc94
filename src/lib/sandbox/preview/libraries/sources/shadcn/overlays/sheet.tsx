import * as Primitive from 'radix-ui/dialog';
import type { ComponentProps, ReactElement } from 'react';
import { styled } from '../common/styled';
import { cn } from '../common/utils';
import { BACKDROP, CloseButton, DESCRIPTION, Footer, Header, TITLE } from './modal';

const SIDES = {
  top: 'inset-x-0 top-0 border-b slide-in-from-top slide-out-to-top',
  bottom: 'inset-x-0 bottom-0 border-t slide-in-from-bottom slide-out-to-bottom',
  left: 'inset-y-0 left-0 w-3/4 border-r slide-in-from-left slide-out-to-left sm:max-w-sm',
  right: 'inset-y-0 right-0 w-3/4 border-l slide-in-from-right slide-out-to-right sm:max-w-sm',
};

export const Sheet = Primitive.Root;
export const SheetTrigger = Primitive.Trigger;
export const SheetPortal = Primitive.Portal;
export const SheetClose = Primitive.Close;
export const SheetOverlay = styled(Primitive.Overlay, BACKDROP);
export const SheetHeader = Header;
export const SheetFooter = Footer;
export const SheetTitle = styled(Primitive.Title, TITLE);
export const SheetDescription = styled(Primitive.Description, DESCRIPTION);

export function SheetContent({
  className,
  children,
  side = 'right',
  ...props
}: ComponentProps<typeof Primitive.Content> & { side?: keyof typeof SIDES }): ReactElement {
  const classes =
    'fixed z-50 overflow-y-auto bg-background p-6 shadow-lg outline-none duration-300 data-[state=closed]:animate-out data-[state=open]:animate-in';
  return (
    <SheetPortal>
      <SheetOverlay />
      <Primitive.Content className={cn(classes, SIDES[side], className)} {...props}>
        {children}
        <CloseButton />
      </Primitive.Content>
    </SheetPortal>
  );
}
