export { Collapsible, CollapsibleContent, CollapsibleTrigger } from 'radix-ui/collapsible';
