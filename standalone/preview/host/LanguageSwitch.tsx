import { FormSelect, FormSelectOption } from '@patternfly/react-core';
import * as React from 'react';

// The console's own tags.
const LANGUAGES = {
  en: 'English',
  es: 'Español',
  fr: 'Français',
  ja: '日本語',
  ko: '한국어',
  'zh-CN': '中文',
  pseudo: 'Pseudo',
};

/** Loads the page again, since i18next takes pseudolocalization only as it starts. */
function choose(language: string): void {
  const parameters = new URLSearchParams(window.location.search);
  parameters.delete('lng');
  parameters.delete('pseudolocalization');
  if (language === 'pseudo') parameters.set('pseudolocalization', 'true');
  else parameters.set('lng', language);
  window.location.search = parameters.toString();
}

function chosenAtStart(): string {
  const parameters = new URLSearchParams(window.location.search);
  if (parameters.get('pseudolocalization') === 'true') return 'pseudo';
  const language = parameters.get('lng')?.slice(0, 2);
  return Object.keys(LANGUAGES).find((tag) => tag.slice(0, 2) === language) ?? 'en';
}

export function LanguageSwitch(): React.ReactElement {
  const [chosen] = React.useState(chosenAtStart);
  return (
    <FormSelect
      className="preview-controls__choice"
      aria-label="Language"
      data-test="preview-language"
      value={chosen}
      onChange={(_, language) => choose(language)}
    >
      {Object.entries(LANGUAGES).map(([tag, label]) => (
        <FormSelectOption key={tag} value={tag} label={label} />
      ))}
    </FormSelect>
  );
}
