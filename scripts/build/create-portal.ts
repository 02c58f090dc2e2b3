// Takes the place of react-dom in the plugin. The console does not share its own, and PatternFly needs
// only this function of it; a second renderer would add a fifth to the tab's size and never render.
// Importing anything else from react-dom fails the build.
import type { ReactNode } from 'react';

/** A portal is plain data, which the console's renderer reads. The test holds it equal to React's own. */
export function createPortal(children: ReactNode, containerInfo: Element, key: string | null = null): object {
  return { $$typeof: Symbol.for('react.portal'), key, children, containerInfo, implementation: null };
}
