/** Of a model's dated prices, the one that holds at this moment. Days are UTC. */
export function priceOn<Price extends { effective_from: string }>(
  prices: Price[],
  moment: Date,
): Price | undefined {
  const day = moment.toISOString().slice(0, 10);
  return prices
    .filter(({ effective_from }) => effective_from <= day)
    .sort((a, b) => b.effective_from.localeCompare(a.effective_from))[0];
}
