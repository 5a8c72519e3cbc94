import type { ComponentProps, ReactElement } from 'react';
import { buttonVariants, type ButtonProps } from '../forms/button';
import { Glyph } from '../common/glyph';
import { styled } from '../common/styled';
import { cn } from '../common/utils';

export const Pagination = styled('nav', 'mx-auto flex w-full justify-center', { 'aria-label': 'Pagination' });
export const PaginationContent = styled('ul', 'flex items-center gap-1');
export const PaginationItem = styled('li', '');
export const PaginationEllipsis = styled('span', 'flex size-9 items-center justify-center', {
  children: <Glyph name="dots" />,
});

type LinkProps = ComponentProps<'a'> & Pick<ButtonProps, 'size'> & { isActive?: boolean };

export function PaginationLink({ className, isActive, size = 'icon', ...props }: LinkProps): ReactElement {
  const look = buttonVariants({ variant: isActive ? 'outline' : 'ghost', size });
  return (
    <a
      aria-current={isActive ? 'page' : undefined}
      className={cn(look, 'cursor-pointer', className)}
      {...props}
    />
  );
}

export const PaginationPrevious = styled(PaginationLink, 'gap-1 pl-2.5', {
  size: 'default',
  children: (
    <>
      <Glyph name="left" />
      Previous
    </>
  ),
});
export const PaginationNext = styled(PaginationLink, 'gap-1 pr-2.5', {
  size: 'default',
  children: (
    <>
      Next
      <Glyph name="right" />
    </>
  ),
});
