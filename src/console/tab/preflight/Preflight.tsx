import {
  Button,
  FormSelect,
  HelperText,
  HelperTextItem,
  List,
  ListItem,
  TextInput,
} from '@patternfly/react-core';
import * as React from 'react';
import { withoutRepeats } from '../../../assessment/finding-parts';
import type { CheckRow, CheckState, DrainRow, NextUpdate } from '../../../assessment/preflight/next-update';
import { releaseVersionIn } from '../../../cluster/versions';
import { Status, toneOf } from '../Status';
import { FindingList, Steps } from '../findings/Findings';
import { Facts, Fold, Section } from '../sections';
import { DataTable } from '../tables/DataTable';
import type { Column } from '../tables/Table';
import { DrawerLink } from '../text/links';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import './preflight.css';

const OTHER = 'other';

function TypedVersion({ initial }: { initial: string }): React.ReactElement {
  const view = useViewState();
  const t = useTranslate();
  const [text, setText] = React.useState(initial);
  const [isWrong, setWrong] = React.useState(initial !== '' && !releaseVersionIn(initial));
  const submit = (event: React.FormEvent): void => {
    event.preventDefault();
    const version = releaseVersionIn(text);
    setWrong(!version);
    if (version) view.set({ to: version });
  };
  return (
    <form className="update-status-plugin-row" onSubmit={submit}>
      <div>
        <TextInput
          value={text}
          validated={isWrong ? 'error' : 'default'}
          aria-label={t('Version to check')}
          aria-describedby={isWrong ? 'update-status-target-error' : undefined}
          data-test="typed-target"
          onChange={(_event, value) => setText(value)}
        />
      </div>
      <Button type="submit" variant="secondary">
        {t('Check')}
      </Button>
      {isWrong && (
        <HelperText id="update-status-target-error" isLiveRegion>
          <HelperTextItem variant="error">{t('Enter a whole version, such as 4.21.3.')}</HelperTextItem>
        </HelperText>
      )}
    </form>
  );
}

/** The updates on offer, and a field for any other version, since a disconnected cluster is offered none. */
function TargetPicker({ offers }: Pick<NextUpdate, 'offers'>): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const chosen = view.get('to') ?? '';
  const [wantsOther, setWantsOther] = React.useState(false);
  const isTyped = wantsOther || (chosen !== '' && !offers.some(({ version }) => version === chosen));
  return (
    <div className="update-status-plugin-row">
      <label htmlFor="update-status-target">{t('Target version')}</label>
      <div>
        <FormSelect
          id="update-status-target"
          value={isTyped ? OTHER : chosen}
          data-test="target"
          onChange={(_event, value) => {
            setWantsOther(value === OTHER);
            if (value !== OTHER) view.set({ to: value });
          }}
        >
          <option value="">{t('Any patch update')}</option>
          {offers.map(({ version, isRecommended }) => (
            <option key={version} value={version}>
              {isRecommended ? version : t('{{version}} (known risks)', { version })}
            </option>
          ))}
          <option value={OTHER}>{t('Another version')}</option>
        </FormSelect>
      </div>
      {isTyped && <TypedVersion key={chosen} initial={chosen} />}
    </div>
  );
}

function CheckList({ checks }: { checks: CheckRow[] }): React.ReactElement {
  return (
    <List isPlain>
      {checks.map(({ id, label, state, result, reason }) => (
        <ListItem key={id} data-test="check" data-state={state}>
          <div className="update-status-plugin-check">
            <Status tone={state === 'failed' ? 'warning' : toneOf(state)} text={result} />
            <span>{label}</span>
            <span className="update-status-plugin-subtle">{reason}</span>
          </div>
        </ListItem>
      ))}
    </List>
  );
}

/** Those that failed or were not made are always in view. */
function Checks({ checks, completionSteps }: NextUpdate): React.ReactElement {
  const t = useTranslate();
  const inState = (...states: CheckState[]): CheckRow[] =>
    checks.filter(({ state }) => states.includes(state));
  const open = inState('failed', 'unknown');
  const counts = { passed: inState('passed').length, skipped: inState('not-applicable').length };
  return (
    <Section level="h3" title={t('Checks')} testId="checks">
      {open.length > 0 && <CheckList checks={open} />}
      {completionSteps.length > 0 && (
        <Fold title={t('How to complete the check')} testId="gap-steps">
          <Steps steps={completionSteps} />
        </Fold>
      )}
      <Fold title={t('Passed: {{passed}}. Not applicable: {{skipped}}.', counts)} testId="other-checks">
        <CheckList checks={inState('passed', 'not-applicable')} />
      </Fold>
    </Section>
  );
}

function Drains({ drains }: Pick<NextUpdate, 'drains'>): React.ReactElement {
  const t = useTranslate();
  const columns: Column<DrainRow>[] = [
    { id: 'name', title: t('Node'), cell: ({ name }) => <DrawerLink to="node" name={name} /> },
    {
      id: 'problems',
      title: t('Forecast'),
      cell: ({ problems }) => problems.map((text, index) => <div key={index}>{text}</div>),
    },
  ];
  const title = t('Drain forecast for {{count}} affected nodes', {
    count: drains.length,
    defaultValue_one: 'Drain forecast for {{count}} affected node',
  });
  const search = { label: t('Filter by name'), textOf: ({ name }: DrainRow) => name };
  return (
    <Fold title={title} testId="drains">
      <DataTable table="drains" label={title} rows={drains} columns={columns} search={search} />
    </Fold>
  );
}

export function Preflight({ nextUpdate }: { nextUpdate: NextUpdate }): React.ReactElement {
  const t = useTranslate();
  const { state, isReading, headline, offers, durations, groups, drains } = withoutRepeats(nextUpdate);
  return (
    <Section title={t('Pre-flight check')} testId="readiness">
      <TargetPicker offers={offers} />
      <strong aria-live="polite" aria-busy={isReading} data-test="readiness-state" data-state={state}>
        <Status tone={isReading && state !== 'blocked' ? 'waiting' : toneOf(state)} text={headline} />
      </strong>
      {durations.length > 0 && <Facts inRow facts={durations} />}
      <Checks {...nextUpdate} />
      {drains.length > 0 && <Drains drains={drains} />}
      {groups.map(({ id, title, findings }) => (
        <Section key={id} level="h3" title={title} testId={`readiness-${id}`}>
          <FindingList findings={findings} />
        </Section>
      ))}
    </Section>
  );
}
