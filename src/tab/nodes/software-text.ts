/** Every node's OS starts with the same five words, which would crowd out the part that differs. */
export const shortOs = (osImage: string | undefined): string | undefined =>
  osImage?.replace('Red Hat Enterprise Linux CoreOS', 'RHCOS').replace(/ \([^()]{1,30}\)$/, '');

/** Without the distribution and the architecture, as in `.el9_6.x86_64`. A variant such as `+rt` stays. */
export const shortKernel = (version: string | undefined): string | undefined =>
  version?.replace(/\.el\d{1,2}(_\d{1,2})?\.\w{1,10}/, '');
