// @vitest-environment jsdom
import { render } from '@testing-library/react';
import * as React from 'react';
import { MemoryRouter } from 'react-router-dom-v5-compat';
import { expect, it, vi } from 'vitest';
import { readAt, scenario } from '../../assessment/testing/simulated';
import { useAssessment } from './useAssessment';

vi.mock('react-i18next', () => ({
  useTranslation: () => ({ t: (text) => text, i18n: { language: 'en' }, ready: true }),
}));

it('assesses a snapshot once, however many components ask', async () => {
  const { simulation, showAt } = scenario('healthy');
  const cluster = { ...(await readAt(simulation, showAt)), outage: null };
  const results = [];
  function Asker() {
    results.push(useAssessment(cluster, {}));
    return null;
  }
  render(
    <MemoryRouter>
      <Asker />
      <Asker />
    </MemoryRouter>,
  );
  expect(results[0].verdict).toBe('progressing');
  expect(results[1]).toBe(results[0]);
});
