import * as React from 'react';

/** The cluster's time. A context, so that a tick renders the ages again and not the rows around them. */
export const NowContext = React.createContext(0);
