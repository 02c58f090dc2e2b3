import { imageNamed } from '../releases';

/** The list of images that makes up most of a real node's 9 kB. All nodes share the one array. */
export const NODE_IMAGES = Array.from({ length: 46 }, (_, index) => ({
  names: [imageNamed('ocp/content', `image/${index}`)],
  sizeBytes: 1_400_000_000 - index * 23_456_789,
}));
