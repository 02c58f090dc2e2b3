declare module 'i18next-pseudo' {
  export default class Pseudo {
    constructor(options: { enabled: boolean; languageToPseudo: string; wrapped: boolean });
    type: 'postProcessor';
  }
}
