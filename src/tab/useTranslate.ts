import * as React from 'react';
import { useTranslation } from 'react-i18next';
import type { Translate } from '../cluster/translate';

export function useTranslate(): Translate {
  const { t: translate } = useTranslation('plugin__update-status-plugin');
  return React.useCallback((text, values) => translate(text, values), [translate]);
}
