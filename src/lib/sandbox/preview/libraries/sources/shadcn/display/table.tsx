import type { ComponentProps, ReactElement } from 'react';
import { styled } from '../common/styled';
import { cn } from '../common/utils';

export function Table({ className, ...props }: ComponentProps<'table'>): ReactElement {
  return (
    <div className="relative w-full overflow-auto">
      <table className={cn('w-full caption-bottom text-sm', className)} {...props} />
    </div>
  );
}

export const TableHeader = styled('thead', '');
export const TableBody = styled('tbody', '[&_tr:last-child]:border-0');
export const TableFooter = styled('tfoot', 'border-t bg-muted/50 font-medium [&>tr]:last:border-b-0');
export const TableRow = styled(
  'tr',
  'border-b transition-colors hover:bg-muted/50 data-[state=selected]:bg-muted',
);
export const TableHead = styled('th', 'h-10 px-3 text-left align-middle font-medium text-muted-foreground');
export const TableCell = styled('td', 'p-3 align-middle');
export const TableCaption = styled('caption', 'mt-4 text-sm text-muted-foreground');
