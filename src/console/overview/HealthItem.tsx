// The item on Overview's Status card. The card waits for this chunk, so it must stay small.
import * as React from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom-v5-compat';
import type { Assessment } from '../../assessment/assess';
import { firstProblem } from '../../assessment/finding-parts';
import { TAB_PATH } from '../../shared/tab-path';
import type { Translate } from '../../shared/text';
import { percentText } from '../../shared/text';
import type { Update } from '../../update/update';
import { glance } from '../background/glance';

interface Health {
  /** The console's names. */
  state: 'OK' | 'PROGRESS' | 'UPDATING' | 'WARNING' | 'ERROR' | 'UNKNOWN' | 'LOADING' | 'NOT_AVAILABLE';
  message?: string;
}

const STATES: Record<Assessment['verdict'], Health['state']> = {
  idle: 'OK',
  progressing: 'UPDATING',
  paused: 'PROGRESS',
  slow: 'WARNING',
  stuck: 'ERROR',
  unknown: 'UNKNOWN',
};

function busyHealth(assessment: Assessment, t: Translate): Health {
  const { verdict, headline, percent, stage } = assessment;
  const problem = firstProblem(assessment);
  const hasProgress = percent !== undefined && stage !== 'none' && stage !== 'release';
  const lead = hasProgress
    ? t('{{headline}} ({{percent}})', { headline, percent: percentText(percent, t) })
    : headline;
  return {
    state: verdict === 'idle' && problem ? 'WARNING' : STATES[verdict],
    message: problem ? t('{{headline}}: {{finding}}', { headline: lead, finding: problem.title }) : lead,
  };
}

function idleHealth({ release, topology, poolsState, nodesState }: Update, t: Translate): Health {
  if (!release.entry) return { state: 'UNKNOWN', message: t('The state of the update is unknown') };
  return (topology === 'hosted' ? nodesState : poolsState) === 'ready'
    ? { state: 'OK', message: t('No update is in progress') }
    : { state: 'UNKNOWN', message: t('The control plane is not updating') };
}

/** The console calls this every 15 s, in place of a request for the item's URL. It would forget a rejection at once. */
export const fetchHealth = (): Promise<Health> =>
  glance().then(
    ({ assessment, update, t }) => (assessment ? busyHealth(assessment, t) : idleHealth(update, t)),
    () => ({ state: 'NOT_AVAILABLE' }),
  );

export const healthHandler = (health: Health | null | undefined): Health => health ?? { state: 'LOADING' };

interface PopupProps {
  healthResult?: Health | null;
}

function PopupBody({ healthResult }: PopupProps): React.ReactElement {
  const { t } = useTranslation('plugin__update-status-plugin');
  return (
    <>
      <p>{healthResult?.message}</p>
      <Link to={TAB_PATH} data-test="update-status-link">
        {t('View update status')}
      </Link>
    </>
  );
}

/** Console 4.19 calls this with no props to load the component, and 4.22 renders it. */
export const Popup = (props?: PopupProps): React.ReactElement | Promise<React.FC<PopupProps>> =>
  props ? <PopupBody {...props} /> : Promise.resolve(PopupBody);
