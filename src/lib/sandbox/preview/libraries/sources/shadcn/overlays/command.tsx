import { Command as Primitive } from 'cmdk';
import type { ComponentProps, ReactElement } from 'react';
import { Dialog, DialogContent, DialogTitle } from './dialog';
import { Glyph } from '../common/glyph';
import { SMALL_ICONS, styled } from '../common/styled';
import { cn } from '../common/utils';

export const Command = styled(
  Primitive,
  'flex flex-col overflow-hidden rounded-md bg-popover text-sm text-popover-foreground',
);
export const CommandList = styled(Primitive.List, 'max-h-72 scroll-py-1 overflow-y-auto');
export const CommandEmpty = styled(Primitive.Empty, 'p-6 text-center text-muted-foreground');
export const CommandSeparator = styled(Primitive.Separator, 'border-t');
export const CommandShortcut = styled('kbd', 'ms-auto font-sans text-xs text-muted-foreground');
export const CommandGroup = styled(
  Primitive.Group,
  'p-1 *:[[cmdk-group-heading]]:p-2 *:[[cmdk-group-heading]]:text-xs *:[[cmdk-group-heading]]:text-muted-foreground',
);
export const CommandItem = styled(
  Primitive.Item,
  `flex cursor-default items-center gap-2 rounded p-2 select-none aria-disabled:opacity-50 aria-selected:bg-accent aria-selected:text-accent-foreground ${SMALL_ICONS}`,
);

export function CommandInput({ className, ...props }: ComponentProps<typeof Primitive.Input>): ReactElement {
  const classes = 'h-11 min-w-0 grow bg-transparent outline-none placeholder:text-muted-foreground';
  return (
    <div className="flex items-center gap-2 border-b px-3">
      <Glyph name="search" className="text-muted-foreground" />
      <Primitive.Input className={cn(classes, className)} {...props} />
    </div>
  );
}

export function CommandDialog({
  title = 'Commands',
  children,
  ...props
}: ComponentProps<typeof Dialog> & { title?: string }): ReactElement {
  return (
    <Dialog {...props}>
      <DialogContent className="p-0" showCloseButton={false}>
        <DialogTitle className="sr-only">{title}</DialogTitle>
        <Command label={title}>{children}</Command>
      </DialogContent>
    </Dialog>
  );
}
