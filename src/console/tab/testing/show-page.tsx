import { render } from '@testing-library/react';
import i18next from 'i18next';
import * as React from 'react';
import { initReactI18next } from 'react-i18next';
import { MemoryRouter } from 'react-router-dom-v5-compat';
import { readAt, scenario, type Tamper } from '../../../assessment/testing/simulated';
import type { ClusterView } from '../../../watch/cluster-tracker';
import { Page } from '../UpdateStatusTab';

void i18next.use(initReactI18next).init({
  lng: 'en',
  initImmediate: false,
  keySeparator: false,
  nsSeparator: false,
  resources: {},
  interpolation: { escapeValue: false },
});

interface Showing {
  query?: string;
  /** By default the scenario's most telling one. */
  minute?: number | 'after';
  tamper?: Tamper;
  outage?: ClusterView['outage'];
}

/** Renders the page for one moment of a scenario. */
export async function showPage(id: string, { query = '', minute, tamper, outage = null }: Showing = {}) {
  const { simulation, showAt } = scenario(id);
  const at = minute === 'after' ? simulation.milestones.finished! + 5 : (minute ?? showAt);
  const cluster = { ...(await readAt(simulation, at, tamper)), outage };
  render(
    <MemoryRouter
      future={{ v7_startTransition: false, v7_relativeSplatPath: false }}
      initialEntries={[`/settings/cluster/update-status?${query}`]}
    >
      <Page cluster={cluster} />
    </MemoryRouter>,
  );
}

export const all = (testId: string, within: ParentNode = document) =>
  Array.from(within.querySelectorAll<HTMLElement>(`[data-test="${testId}"]`));

export const one = (testId: string, name?: string) =>
  all(testId).find(({ dataset }) => name === undefined || dataset.name === name);

export const names = (testId: string) => all(testId).map(({ dataset }) => dataset.name);
