import type { ViewChanges } from '../useViewState';

const filterOf =
  (parameters: string[]) =>
  (filter: ViewChanges): ViewChanges => ({
    ...Object.fromEntries(parameters.map((parameter) => [parameter, undefined])),
    ...filter,
  });

// A link shows its table with that filter and no other, even if the admin had folded the table.
export const nodeFilterOf = filterOf(['nodeOpen', 'nodePage', 'nodeFilter', 'nodePool', 'nodePhase']);
export const operatorFilterOf = filterOf([
  'operatorOpen',
  'operatorPage',
  'operatorFilter',
  'operatorState',
  'operatorHealth',
]);
