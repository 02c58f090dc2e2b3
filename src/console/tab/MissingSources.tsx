import { Alert, List, ListItem } from '@patternfly/react-core';
import * as React from 'react';
import type { MissingSource } from '../../assessment/missing-sources';
import { Command } from './text/Command';
import { useTranslate } from './useTranslate';

export function MissingSources({
  missing,
}: {
  missing: readonly MissingSource[];
}): React.ReactElement | null {
  const t = useTranslate();
  if (missing.length === 0) return null;
  const essential = missing.some((source) => source.essential);
  return (
    <Alert
      isInline
      isPlain={!essential}
      variant={essential ? 'warning' : 'info'}
      variantLabel={essential ? t('Warning') : t('Info')}
      component="p"
      title={essential ? t('Part of the cluster cannot be read') : t('Some details cannot be read')}
      data-test="missing-sources"
    >
      <List isPlain>
        {missing.map(({ kind, text, command }) => (
          <ListItem key={kind}>
            {text}
            {command && <Command command={command} />}
          </ListItem>
        ))}
      </List>
    </Alert>
  );
}
