export type Values = Record<string, string | number | undefined>;

/** i18next's `t`. The English text is the key, so it must be a plain literal. */
export interface Translate {
  (text: string, values?: Values): string;
  /** The user's language, for `Intl`. */
  language: string;
}
