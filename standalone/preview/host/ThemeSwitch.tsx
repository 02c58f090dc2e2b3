import { Switch } from '@patternfly/react-core';
import * as React from 'react';

function startsDark(): boolean {
  const asked = new URLSearchParams(window.location.search).get('theme');
  return asked ? asked === 'dark' : window.matchMedia('(prefers-color-scheme: dark)').matches;
}

export function ThemeSwitch(): React.ReactElement {
  const [isDark, setDark] = React.useState(startsDark);
  React.useLayoutEffect(() => {
    document.documentElement.classList.toggle('pf-v6-theme-dark', isDark);
  }, [isDark]);
  return (
    <Switch id="preview-theme" label="Dark" isChecked={isDark} onChange={(_, checked) => setDark(checked)} />
  );
}
