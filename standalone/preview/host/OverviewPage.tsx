import type { PrometheusEndpoint } from '@openshift-console/dynamic-plugin-sdk';
import { Button, List, ListItem, PageSection, Stack, Title } from '@patternfly/react-core';
import * as React from 'react';
import { firingAlerts } from '../../../src/cluster/alerts';
import type { Alert } from '../../../src/cluster/objects';
import { type CodeRef, useCode, useExtensions } from './extensions';
import { usePrometheusPoll } from './sdk/usePrometheusPoll';

interface HealthExtension extends Record<'fetch' | 'healthHandler' | 'popupComponent', CodeRef> {
  title: string;
}

interface ActionExtension {
  alert: string;
  text: string;
  action: CodeRef;
}

type Launch = (component: React.ComponentType<object>, props: object) => void;

// eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the SDK has the enum only as a type
const RULES = { endpoint: 'api/v1/rules' as PrometheusEndpoint };
const IS_OLDER_CONSOLE = React.version.startsWith('17.');

const POLL_MS = 15_000;

type Result = [data?: unknown, error?: unknown];

function usePoll(fetch: (() => Promise<unknown>) | undefined): Result {
  const [result, setResult] = React.useState<Result>([]);
  React.useEffect(() => {
    const poll = (): void =>
      void fetch?.().then(
        (data) => setResult([data, null]),
        (error: unknown) => setResult([null, error]),
      );
    const timer = setInterval(poll, POLL_MS);
    poll();
    return () => clearInterval(timer);
  }, [fetch]);
  return result;
}

function HealthItem({ title, ...code }: HealthExtension): React.ReactElement | null {
  const result = usePoll(useCode<() => Promise<unknown>>(code.fetch));
  const handler = useCode<(...result: Result) => { state: string; message?: string }>(code.healthHandler);
  const popup = useCode<React.FC>(code.popupComponent);
  const [isOpen, setOpen] = React.useState(false);
  // The older console takes the component for a function that loads one.
  const Popup = React.useMemo(
    () =>
      popup && IS_OLDER_CONSOLE
        ? React.lazy(async () => ({ default: await (popup as unknown as () => Promise<React.FC>)() }))
        : popup,
    [popup],
  );
  if (!handler || !Popup) return null;
  const { state, message } = handler(...result);
  return (
    <div data-test="health-item" data-state={state}>
      <Button variant="link" isInline aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {title}
      </Button>{' '}
      ({state}) {message}
      <React.Suspense fallback={null}>{isOpen && <Popup />}</React.Suspense>
    </div>
  );
}

function AlertAction({ alert, extension }: { alert: Alert; extension: ActionExtension }): React.ReactElement {
  const action = useCode<(alert: Alert, launch: Launch) => void>(extension.action);
  const [launched, setLaunched] = React.useState<React.ReactElement>();
  const close = { [IS_OLDER_CONSOLE ? 'closeModal' : 'closeOverlay']: () => setLaunched(undefined) };
  const launch: Launch = (Component, props) => setLaunched(<Component {...props} {...close} />);
  return (
    <>
      <Button variant="link" isInline isDisabled={!action} onClick={() => action?.(alert, launch)}>
        {extension.text}
      </Button>
      {launched}
    </>
  );
}

/** Stands in for the Status card of the console's Overview: the plugin's health items, and alerts with its actions. */
export function OverviewPage(): React.ReactElement {
  const items = useExtensions<HealthExtension>('console.dashboards/overview/health/url');
  const actions = useExtensions<ActionExtension>('console.alert-action');
  const [reply] = usePrometheusPoll(RULES);
  return (
    <PageSection>
      <Stack hasGutter>
        <Title headingLevel="h1">Overview</Title>
        {items.map((item) => (
          <HealthItem key={item.title} {...item} />
        ))}
        <List isPlain>
          {firingAlerts(reply).map((alert) => {
            const extension = actions.find((each) => each.alert === alert.labels.alertname);
            return (
              <ListItem key={alert.metadata.name} data-test="alert">
                {alert.labels.alertname} {extension && <AlertAction alert={alert} extension={extension} />}
              </ListItem>
            );
          })}
        </List>
      </Stack>
    </PageSection>
  );
}
