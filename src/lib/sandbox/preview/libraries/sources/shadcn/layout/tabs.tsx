import * as Primitive from 'radix-ui/tabs';
import { DISABLED, FOCUS_RING, SMALL_ICONS, styled } from '../common/styled';

export const Tabs = Primitive.Root;
export const TabsList = styled(
  Primitive.List,
  'inline-flex min-h-10 items-center justify-center rounded-lg bg-muted p-1 text-muted-foreground',
);
export const TabsTrigger = styled(
  Primitive.Trigger,
  `inline-flex items-center justify-center rounded-md px-3 py-1.5 text-sm font-medium whitespace-nowrap transition-colors data-[state=active]:bg-background data-[state=active]:text-foreground data-[state=active]:shadow-sm ${FOCUS_RING} ${DISABLED} ${SMALL_ICONS}`,
);
export const TabsContent = styled(Primitive.Content, `mt-2 ${FOCUS_RING}`);
