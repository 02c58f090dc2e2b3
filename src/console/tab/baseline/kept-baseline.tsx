import * as React from 'react';
import { BASELINE, type Baseline } from '../../../assessment/baseline';
import { stored } from '../../common/stored';

export const keptBaseline = stored('baseline', BASELINE);

interface BaselineChoice {
  baseline?: Baseline | undefined;
  choose?: (baseline: Baseline | undefined) => void;
}

export const BaselineContext = React.createContext<BaselineChoice>({});

export function BaselineProvider({ children }: React.PropsWithChildren<object>): React.ReactElement {
  const [baseline, setBaseline] = React.useState(keptBaseline.read);
  const choice = React.useMemo<BaselineChoice>(
    () => ({
      baseline,
      choose(chosen) {
        keptBaseline.write(chosen);
        setBaseline(chosen);
      },
    }),
    [baseline],
  );
  return <BaselineContext.Provider value={choice}>{children}</BaselineContext.Provider>;
}
