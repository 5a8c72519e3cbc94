import { styled } from '../common/styled';

export const Card = styled('div', 'rounded-xl border bg-card text-card-foreground shadow-sm');
export const CardHeader = styled('div', 'relative flex flex-col space-y-1.5 p-6');
export const CardTitle = styled('h3', 'text-lg leading-tight font-semibold tracking-tight');
export const CardDescription = styled('div', 'text-sm text-muted-foreground');
export const CardAction = styled('div', 'absolute top-6 right-6 mt-0');
export const CardContent = styled('div', 'p-6 pt-0');
export const CardFooter = styled('div', 'flex items-center p-6 pt-0');
