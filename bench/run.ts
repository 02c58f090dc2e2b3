// npm run bench [-- NAME...]: prints each figure beside its goal. Nothing here fails on a timing.
const BENCHMARKS: Record<string, () => Promise<void>> = {
  estimates: async () => (await import('./estimates')).benchEstimates(),
  assess: async () => (await import('./assess')).benchAssess(),
  preflight: async () => (await import('./preflight')).benchPreflight(),
  drains: async () => (await import('./drains')).benchDrains(),
  parsers: async () => (await import('./parsers')).benchParsers(),
  browser: async () => (await import('./browser')).benchBrowser(),
  heap: async () => (await import('./heap')).benchHeap(),
  dumps: async () => (await import('./dumps')).benchDumps(),
  'large-dumps': async () => (await import('./dumps')).benchLargeDumps(),
};

async function main(names: string[]): Promise<void> {
  const known = Object.keys(BENCHMARKS);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) {
    console.error(`No benchmark is called ${unknown}. There are: ${known.join(', ')}`);
    process.exitCode = 2;
    return;
  }
  for (const name of names.length > 0 ? names : known) {
    console.log(`\n== ${name} ==`);
    await BENCHMARKS[name]?.();
  }
}

void main(process.argv.slice(2));
