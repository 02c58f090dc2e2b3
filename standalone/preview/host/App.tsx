import { Banner, Masthead, MastheadContent, MastheadMain, Page } from '@patternfly/react-core';
import * as React from 'react';
import { BrowserRouter } from 'react-router-dom';
import { CompatRouter, Navigate, Route, Routes } from 'react-router-dom-v5-compat';
import { type PreviewState, TAB_PATH } from '../preview-state';
import { ClusterSettingsPage } from './ClusterSettingsPage';
import { type CodeRef, useCode, useExtensions } from './extensions';
import { LanguageSwitch } from './LanguageSwitch';
import { LinkedPage } from './LinkedPage';
import { OverviewPage } from './OverviewPage';
import { SimulatorControls } from './SimulatorControls';
import { ThemeSwitch } from './ThemeSwitch';

function FlagHandler({ handler }: { handler: CodeRef }): null {
  const run = useCode<() => void>(handler);
  React.useEffect(() => run?.(), [run]);
  return null;
}

/** The console runs these on every page. */
function FlagHandlers(): React.ReactElement {
  const flags = useExtensions<{ handler: CodeRef }>('console.flag');
  return (
    <>
      {flags.map(({ handler }) => (
        <FlagHandler key={handler.$codeRef} handler={handler} />
      ))}
    </>
  );
}

// Memoised, so that the moving position of a simulation never renders the tab.
const Pages = React.memo(function Pages({ replacesTab }: { replacesTab: boolean }): React.ReactElement {
  return (
    <BrowserRouter>
      <FlagHandlers />
      <CompatRouter>
        <Routes>
          <Route path="/" element={<Navigate to={TAB_PATH + window.location.search} replace />} />
          <Route
            path="/settings/cluster/:href?"
            element={<ClusterSettingsPage replacesTab={replacesTab} />}
          />
          <Route path="/dashboards" element={<OverviewPage />} />
          <Route path="*" element={<LinkedPage />} />
        </Routes>
      </CompatRouter>
    </BrowserRouter>
  );
});

function DumpBanner({
  origin: { name, clockWarnings = [] },
  capturedAt,
}: Extract<PreviewState, { type: 'dump' }>): React.ReactElement {
  const when = capturedAt.slice(0, 16).replace('T', ' ');
  return (
    <Banner color={clockWarnings.length > 0 ? 'yellow' : 'blue'} data-test="dump-banner">
      This is a dump, not a live cluster: <strong>{name}</strong>, captured {when} UTC.
      {clockWarnings.map((line) => (
        <div key={line} className="pf-v6-u-text-wrap">
          {line}
        </div>
      ))}
    </Banner>
  );
}

export function App({ state }: { state: PreviewState }): React.ReactElement {
  const simulator = state.type === 'simulator' ? state : undefined;
  const masthead = (
    <Masthead display={{ default: 'inline' }}>
      <MastheadMain className="preview-name">
        <strong>{state.type === 'cluster' ? 'Live cluster' : 'Preview'}</strong>
      </MastheadMain>
      <MastheadContent>
        <div className="preview-controls">
          {simulator && <SimulatorControls state={simulator} />}
          <LanguageSwitch />
          <ThemeSwitch />
        </div>
      </MastheadContent>
    </Masthead>
  );
  return (
    <Page masthead={masthead} isContentFilled mainContainerId="content">
      {state.type === 'dump' && <DumpBanner {...state} />}
      {/* Another scenario is another cluster, so every watch starts afresh. */}
      <Pages key={simulator?.scenario} replacesTab={simulator?.replacesTab ?? false} />
    </Page>
  );
}
