/** A drawer is a sheet that comes from the bottom unless told otherwise. It cannot be dragged. */
import { createContext, useContext, type ComponentProps, type ReactElement } from 'react';
import { styled } from '../common/styled';
import { cn } from '../common/utils';
import { Header } from './modal';
import { Sheet, SheetContent } from './sheet';

export {
  SheetClose as DrawerClose,
  SheetDescription as DrawerDescription,
  SheetOverlay as DrawerOverlay,
  SheetPortal as DrawerPortal,
  SheetTitle as DrawerTitle,
  SheetTrigger as DrawerTrigger,
} from './sheet';

type ContentProps = ComponentProps<typeof SheetContent>;

const Side = createContext<ContentProps['side']>('bottom');

export const DrawerHeader = styled(Header, 'p-4');
export const DrawerFooter = styled('div', 'mt-auto flex flex-col gap-2 p-4');

export function Drawer({
  direction = 'bottom',
  ...props
}: ComponentProps<typeof Sheet> & { direction?: ContentProps['side'] }): ReactElement {
  return (
    <Side value={direction}>
      <Sheet {...props} />
    </Side>
  );
}

export function DrawerContent({ className, ...props }: ContentProps): ReactElement {
  const side = useContext(Side);
  const classes = cn('flex flex-col p-0', side === 'bottom' && 'max-h-[85dvh] rounded-t-xl', className);
  return <SheetContent side={side} className={classes} {...props} />;
}
