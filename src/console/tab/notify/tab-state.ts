import type { Assessment } from '../../../assessment/assess';
import type { Translate } from '../../../shared/translate';

/** What the browser's tab shows of the update. */
export interface TabState {
  label: string;
  /** A data URL. */
  icon: string;
}

// An icon is outside the page, where PatternFly's tokens do not reach.
const COLORS = { blue: '#0066cc', green: '#3d7317', grey: '#707070', red: '#b1380b', yellow: '#ffcc17' };

const svg = (content: string): string =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="none" stroke-width="2">${content}</svg>`)}`;

const disc = (color: string, mark: string, markColor = '#fff'): string =>
  svg(`<circle cx="8" cy="8" r="8" fill="${color}"/><path d="${mark}" stroke="${markColor}"/>`);

const ring = (percent: number): string =>
  svg(
    `<g stroke-width="4"><circle cx="8" cy="8" r="6" stroke="#c7c7c7"/><circle cx="8" cy="8" r="6" stroke="${COLORS.blue}" pathLength="100" stroke-dasharray="${percent} 100" transform="rotate(-90 8 8)"/></g>`,
  );

const EXCLAMATION = 'M8 3v6M8 11v2';
const UNKNOWN = disc(COLORS.grey, 'M4 8h8');

interface PageState {
  /** The page shows old data, so its verdict must not be repeated where the warning cannot be seen. */
  isOutdated: boolean;
  /** An update was seen to run while the page was open. */
  wasRunning: boolean;
}

function endedState(outcome: Assessment['outcome'], t: Translate): TabState {
  if (outcome?.state === 'finished')
    return { label: t('Finished'), icon: disc(COLORS.green, 'M4 8l3 3 5-6') };
  return outcome?.state === 'settling'
    ? { label: t('Finishing'), icon: ring(99) }
    : { label: t('Needs attention'), icon: disc(COLORS.yellow, EXCLAMATION, '#000') };
}

/** Undefined where there is nothing to tell, and the console's own title and icon stay. */
export function browserTabState(
  assessment: Pick<Assessment, 'verdict' | 'percent' | 'outcome'> | undefined,
  { isOutdated, wasRunning }: PageState,
  t: Translate,
): TabState | undefined {
  if (isOutdated) return { label: t('Out of date'), icon: UNKNOWN };
  if (!assessment) return undefined;
  const { verdict, percent, outcome } = assessment;
  switch (verdict) {
    case 'idle':
      return wasRunning ? endedState(outcome, t) : undefined;
    case 'progressing': {
      const format = new Intl.NumberFormat(t.language, { style: 'percent' });
      return {
        label: percent === undefined ? t('Updating') : format.format(percent / 100),
        icon: ring(percent ?? 0),
      };
    }
    case 'paused':
      return { label: t('Paused'), icon: disc(COLORS.grey, 'M6 4v8M10 4v8') };
    case 'slow':
      return { label: t('May be stuck'), icon: disc(COLORS.yellow, EXCLAMATION, '#000') };
    case 'stuck':
      return { label: t('Stuck'), icon: disc(COLORS.red, EXCLAMATION) };
    case 'unknown':
      return { label: t('Unknown'), icon: UNKNOWN };
  }
}
