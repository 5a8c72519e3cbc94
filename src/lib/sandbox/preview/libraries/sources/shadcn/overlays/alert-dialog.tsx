import * as Primitive from 'radix-ui/alert-dialog';
import type { ComponentProps, ReactElement } from 'react';
import { buttonVariants } from '../forms/button';
import { styled } from '../common/styled';
import { cn } from '../common/utils';
import { BACKDROP, CENTRED, DESCRIPTION, Footer, Header, TITLE } from './modal';

export const AlertDialog = Primitive.Root;
export const AlertDialogTrigger = Primitive.Trigger;
export const AlertDialogPortal = Primitive.Portal;
export const AlertDialogOverlay = styled(Primitive.Overlay, BACKDROP);
export const AlertDialogHeader = Header;
export const AlertDialogFooter = Footer;
export const AlertDialogTitle = styled(Primitive.Title, TITLE);
export const AlertDialogDescription = styled(Primitive.Description, DESCRIPTION);
export const AlertDialogAction = styled(Primitive.Action, buttonVariants());
export const AlertDialogCancel = styled(Primitive.Cancel, buttonVariants({ variant: 'outline' }));

export function AlertDialogContent({
  className,
  ...props
}: ComponentProps<typeof Primitive.Content>): ReactElement {
  return (
    <AlertDialogPortal>
      <AlertDialogOverlay />
      <Primitive.Content className={cn(CENTRED, className)} {...props} />
    </AlertDialogPortal>
  );
}
