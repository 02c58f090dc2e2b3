interface Languages {
  /** As the user or the browser gave it. */
  language: string;
  /** The first that the console has texts for. */
  resolvedLanguage?: string;
}

/**
 * The locale for `Intl`: the language of the texts, with the user's region. A German browser gets English
 * sentences, so it must not get "5 Minuten" inside them.
 */
export function localeOf({ language, resolvedLanguage = 'en' }: Languages): string {
  try {
    return new Intl.Locale(resolvedLanguage, { region: new Intl.Locale(language).region }).toString();
  } catch {
    // The console passes on whatever the browser says, such as "en-US@posix".
    return resolvedLanguage;
  }
}
