import { Slot } from 'radix-ui/slot';
import type { ComponentProps, ReactElement } from 'react';
import { Glyph } from '../common/glyph';
import { styled } from '../common/styled';
import { cn } from '../common/utils';

export const Breadcrumb = styled('nav', '', { 'aria-label': 'Breadcrumb' });
export const BreadcrumbList = styled('ol', 'flex flex-wrap items-center gap-2 text-sm text-muted-foreground');
export const BreadcrumbItem = styled('li', 'inline-flex items-center gap-1.5');
export const BreadcrumbPage = styled('span', 'text-foreground', { 'aria-current': 'page' });
export const BreadcrumbSeparator = styled('li', '[&>svg]:size-3.5', {
  'aria-hidden': true,
  children: <Glyph name="right" />,
});
export const BreadcrumbEllipsis = styled('span', 'flex size-9 items-center justify-center', {
  children: <Glyph name="dots" />,
});

export function BreadcrumbLink({
  asChild,
  className,
  ...props
}: ComponentProps<'a'> & { asChild?: boolean }): ReactElement {
  const Tag = asChild ? Slot : 'a';
  return <Tag className={cn('transition-colors hover:text-foreground', className)} {...props} />;
}
