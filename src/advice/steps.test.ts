import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { lookAt } from './steps';

it('searches every namespace for an object that a message names without one', () => {
  expect(lookAt({ kind: 'Deployment', name: 'router' }, english).command.line).toBe(
    'oc get deployment -A --field-selector=metadata.name=router',
  );
});
