import type { Watch } from './cluster-tracker';

/**
 * The watches to mount next on the way to those wanted, or the same list once there. One changes at a time, and
 * stops come first: the console starts a watch afresh only after its last user has let go of it.
 */
export function nextMounted(mounted: readonly Watch[], wanted: readonly Watch[]): readonly Watch[] {
  const lackedBy = (watches: readonly Watch[]) => (watch: Watch) =>
    !watches.some(({ id }) => id === watch.id);
  const stale = mounted.find(lackedBy(wanted));
  if (stale) return mounted.filter((watch) => watch !== stale);
  const fresh = wanted.find(lackedBy(mounted));
  return fresh ? [...mounted, fresh] : mounted;
}
