import { Button, FormSelect, FormSelectOption } from '@patternfly/react-core';
import { PauseIcon, PlayIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { type Control, NO_FAULTS, type SimulatorState } from '../preview-state';
import { sendControl } from './preview-connection';

const SPEEDS = [1, 10, 30, 60, 120, 300];

const FAULTS: Record<string, Control> = {
  'API working': {},
  'API down': { outage: 'down' },
  'API frozen': { outage: 'frozen' },
  'ClusterVersion 404': { outage: 'not-found' },
  'Watches silent': { outage: 'stale' },
  'No MachineConfigs': { forbidden: ['MachineConfig'] },
  'No nodes': { forbidden: ['Node'] },
};

interface ChoiceProps {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChoose: (value: string) => void;
}

function Choice({ label, value, options, onChoose }: ChoiceProps): React.ReactElement {
  return (
    <FormSelect
      className="preview-controls__choice"
      aria-label={label}
      value={value}
      onChange={(_, chosen) => onChoose(chosen)}
    >
      {options.map(([option, text]) => (
        <FormSelectOption key={option} value={option} label={text} />
      ))}
    </FormSelect>
  );
}

function Position({ minute, minutes }: SimulatorState): React.ReactElement {
  // Shown until the server reports the new position, so that the handle does not spring back.
  const [asked, setAsked] = React.useState<number | null>(null);
  React.useEffect(() => {
    if (asked === null) return undefined;
    const send = setTimeout(() => sendControl({ minute: asked }), 100);
    const release = setTimeout(() => setAsked(null), 1_000);
    return () => [send, release].forEach(clearTimeout);
  }, [asked]);

  const shown = asked ?? Math.floor(minute);
  return (
    <>
      <input
        type="range"
        className="preview-controls__position"
        aria-label="Position in minutes"
        max={Math.ceil(minutes)}
        value={shown}
        onChange={(event) => setAsked(event.target.valueAsNumber)}
      />
      <span className="preview-controls__minute">
        {shown} of {Math.ceil(minutes)} min
      </span>
    </>
  );
}

export function SimulatorControls({ state }: { state: SimulatorState }): React.ReactElement {
  const isSet = ([, { outage = 'none', forbidden = [] }]: [string, Control]): boolean =>
    outage === state.outage && forbidden.join() === state.forbidden.join();
  const speeds = [...new Set([...SPEEDS, state.speed])].sort((a, b) => a - b);
  return (
    <>
      <Choice
        label="Scenario"
        value={state.scenario}
        options={state.scenarios.map(({ id, title }) => [id, title])}
        onChoose={(scenario) => {
          // The scenarios share a cluster id and a start, so the tab would take one for another.
          localStorage.removeItem('update-status-plugin/seen');
          sendControl({ scenario });
        }}
      />
      <Button
        variant="plain"
        aria-label={state.paused ? 'Play' : 'Pause'}
        icon={state.paused ? <PlayIcon /> : <PauseIcon />}
        onClick={() => sendControl({ paused: !state.paused })}
      />
      <Position {...state} />
      <Choice
        label="Speed"
        value={String(state.speed)}
        options={speeds.map((speed) => [String(speed), `${speed}×`])}
        onChoose={(speed) => sendControl({ speed: Number(speed) })}
      />
      <Choice
        label="API fault"
        value={Object.entries(FAULTS).find(isSet)?.[0] ?? ''}
        options={Object.keys(FAULTS).map((name) => [name, name])}
        onChoose={(name) => sendControl({ ...NO_FAULTS, ...FAULTS[name] })}
      />
    </>
  );
}
