import * as Primitive from 'radix-ui/dropdown-menu';
import type { ComponentProps, ElementType, ReactElement } from 'react';
import { Glyph } from '../common/glyph';
import { FLOATING, OPTION, SMALL_ICONS, styled } from '../common/styled';
import { cn } from '../common/utils';

const MENU = `${FLOATING} max-h-(--radix-dropdown-menu-content-available-height) min-w-32 overflow-y-auto p-1`;

export const DropdownMenu = Primitive.Root;
export const DropdownMenuTrigger = Primitive.Trigger;
export const DropdownMenuGroup = Primitive.Group;
export const DropdownMenuPortal = Primitive.Portal;
export const DropdownMenuSub = Primitive.Sub;
export const DropdownMenuRadioGroup = Primitive.RadioGroup;
export const DropdownMenuSubContent = styled(Primitive.SubContent, MENU);
export const DropdownMenuSeparator = styled(Primitive.Separator, '-mx-1 my-1 h-px bg-border');
export const DropdownMenuShortcut = styled(
  'span',
  'ml-auto pl-4 text-xs tracking-widest text-muted-foreground',
);

/** An inset row lines up with those that have a mark. */
type Inset<Type extends ElementType> = ComponentProps<Type> & { inset?: boolean };

export function DropdownMenuContent({
  className,
  ...props
}: ComponentProps<typeof Primitive.Content>): ReactElement {
  return (
    <Primitive.Portal>
      <Primitive.Content sideOffset={4} collisionPadding={8} className={cn(MENU, className)} {...props} />
    </Primitive.Portal>
  );
}

export function DropdownMenuLabel({
  className,
  inset,
  ...props
}: Inset<typeof Primitive.Label>): ReactElement {
  return (
    <Primitive.Label
      className={cn('px-2 py-1.5 text-sm font-semibold', inset && 'pl-8', className)}
      {...props}
    />
  );
}

export function DropdownMenuItem({
  className,
  inset,
  variant,
  ...props
}: Inset<typeof Primitive.Item> & { variant?: 'default' | 'destructive' }): ReactElement {
  const colour = variant === 'destructive' && 'text-destructive focus:text-destructive';
  return (
    <Primitive.Item className={cn(OPTION, SMALL_ICONS, inset && 'pl-8', colour, className)} {...props} />
  );
}

export function DropdownMenuSubTrigger({
  className,
  inset,
  children,
  ...props
}: Inset<typeof Primitive.SubTrigger>): ReactElement {
  return (
    <Primitive.SubTrigger
      className={cn(OPTION, SMALL_ICONS, 'data-[state=open]:bg-accent', inset && 'pl-8', className)}
      {...props}
    >
      {children}
      <Glyph name="right" className="ml-auto" />
    </Primitive.SubTrigger>
  );
}

export function DropdownMenuCheckboxItem({
  className,
  children,
  ...props
}: ComponentProps<typeof Primitive.CheckboxItem>): ReactElement {
  return (
    <Primitive.CheckboxItem className={cn(OPTION, 'pl-8', className)} {...props}>
      <Primitive.ItemIndicator className="absolute left-2">
        <Glyph name="check" />
      </Primitive.ItemIndicator>
      {children}
    </Primitive.CheckboxItem>
  );
}

export function DropdownMenuRadioItem({
  className,
  children,
  ...props
}: ComponentProps<typeof Primitive.RadioItem>): ReactElement {
  return (
    <Primitive.RadioItem className={cn(OPTION, 'pl-8', className)} {...props}>
      <Primitive.ItemIndicator className="absolute left-3 size-2 rounded-full bg-current" />
      {children}
    </Primitive.RadioItem>
  );
}
