/**
 * Random values that depend only on the seed and a key, not on call order, so adding a fault changes no other
 * value.
 */
export interface Random {
  between(key: string, low: number, high: number): number;
  whole(key: string, low: number, high: number): number;
  chance(key: string, probability: number): boolean;
  pick<T>(key: string, choices: readonly T[]): T;
  hex(key: string, length: number): string;
  uuid(key: string): string;
}

/** The choice that lies `share` of the way through the list. */
export function choiceAt<T>(choices: readonly T[], share: number, what = 'choice'): T {
  const choice = choices[Math.min(Math.floor(share * choices.length), choices.length - 1)];
  if (choice === undefined) throw new Error(`This cluster has no ${what}`);
  return choice;
}

function hash(text: string): number {
  let state = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  }
  // FNV-1a alone leaves similar keys with similar high bits.
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return (state ^ (state >>> 16)) >>> 0;
}

export function seededRandom(seed: number): Random {
  const fraction = (key: string): number => hash(`${seed}/${key}`) / 2 ** 32;
  const hex = (key: string, length: number): string => {
    let digits = '';
    while (digits.length < length) {
      digits += hash(`${digits.length}/${seed}/${key}`).toString(16).padStart(8, '0');
    }
    return digits.slice(0, length);
  };
  return {
    between: (key, low, high) => low + fraction(key) * (high - low),
    whole: (key, low, high) => low + Math.floor(fraction(key) * (high - low + 1)),
    chance: (key, probability) => fraction(key) < probability,
    pick: (key, choices) => choiceAt(choices, fraction(key)),
    hex,
    uuid: (key) => hex(key, 30).replace(/(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-'),
  };
}
