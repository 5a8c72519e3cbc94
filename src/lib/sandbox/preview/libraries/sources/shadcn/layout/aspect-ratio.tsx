export { AspectRatio } from 'radix-ui/aspect-ratio';
