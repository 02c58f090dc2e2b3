import { releaseVersionIn } from '../../../cluster/versions';
import { useViewState } from '../useViewState';

export const TARGET_PARAMETER = 'to';

/** The version that the pre-flight check is for. Anything else in the URL counts as no choice, and the picker says so. */
export function useTarget(): string | undefined {
  const text = useViewState().get(TARGET_PARAMETER);
  return releaseVersionIn(text ?? '');
}
