export async function millisecondsOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(times) {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];
}

/** The median time of each. They take turns, so that a busy spell slows all alike. */
export async function mediansMs(works, readings = 31) {
  const times = works.map(() => []);
  for (let reading = 0; reading < readings; reading++)
    for (const [index, work] of works.entries()) times[index].push(await millisecondsOf(work));
  return times.map(median);
}

export function against(measured, base) {
  return { value: measured / base, detail: `${measured.toFixed(1)} ms against ${base.toFixed(1)} ms` };
}
