/** Every node's OS starts with the same five words, which would crowd out the part that differs. */
export const shortOs = (osImage: string | undefined): string | undefined =>
  osImage?.replace('Red Hat Enterprise Linux CoreOS', 'RHCOS').replace(/ \([^()]{1,30}\)$/, '');
