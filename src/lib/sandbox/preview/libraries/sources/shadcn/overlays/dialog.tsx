import * as Primitive from 'radix-ui/dialog';
import type { ComponentProps, ReactElement } from 'react';
import { styled } from '../common/styled';
import { cn } from '../common/utils';
import { BACKDROP, CENTRED, CloseButton, DESCRIPTION, Footer, Header, TITLE } from './modal';

export const Dialog = Primitive.Root;
export const DialogTrigger = Primitive.Trigger;
export const DialogPortal = Primitive.Portal;
export const DialogClose = Primitive.Close;
export const DialogOverlay = styled(Primitive.Overlay, BACKDROP);
export const DialogHeader = Header;
export const DialogFooter = Footer;
export const DialogTitle = styled(Primitive.Title, TITLE);
export const DialogDescription = styled(Primitive.Description, DESCRIPTION);

export function DialogContent({
  className,
  children,
  showCloseButton = true,
  ...props
}: ComponentProps<typeof Primitive.Content> & { showCloseButton?: boolean }): ReactElement {
  return (
    <DialogPortal>
      <DialogOverlay />
      <Primitive.Content className={cn(CENTRED, className)} {...props}>
        {children}
        {showCloseButton && <CloseButton />}
      </Primitive.Content>
    </DialogPortal>
  );
}
