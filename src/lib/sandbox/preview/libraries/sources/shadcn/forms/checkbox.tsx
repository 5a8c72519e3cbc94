import * as Primitive from 'radix-ui/checkbox';
import { Glyph } from '../common/glyph';
import { DISABLED, FOCUS_RING, styled } from '../common/styled';

export const Checkbox = styled(
  Primitive.Root,
  `peer group/checkbox h-4 w-4 shrink-0 rounded border border-primary not-data-[state=unchecked]:text-primary-foreground data-[state=checked]:bg-primary data-[state=indeterminate]:bg-primary ${FOCUS_RING} ${DISABLED}`,
  {
    children: (
      <Primitive.Indicator className="flex items-center justify-center">
        <Glyph name="check" className="size-3.5 group-data-[state=indeterminate]/checkbox:hidden" />
        <Glyph name="dash" className="size-3.5 group-data-[state=checked]/checkbox:hidden" />
      </Primitive.Indicator>
    ),
  },
);
