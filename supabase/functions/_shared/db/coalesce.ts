interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

const MOST_ITEMS = 100;

/**
 * Items of one key that come while a request is under way share the next one, so a lone item never waits.
 * `send` answers in the items' order. If it fails for several, each is sent alone and gets its own outcome.
 */
export function coalesce<Item, Result>(
  send: (items: Item[]) => Promise<Result[]>,
): (key: string, item: Item) => Promise<Result> {
  const queues = new Map<string, Array<Waiting<Item, Result>>>();

  async function sendAll(group: Array<Waiting<Item, Result>>): Promise<void> {
    try {
      const results = await send(group.map(({ item }) => item));
      for (const [index, { resolve }] of group.entries()) resolve(results[index] as Result);
    } catch (error) {
      if (group.length > 1) for (const one of group) await sendAll([one]);
      else group[0]?.reject(error);
    }
  }

  async function drain(key: string, queue: Array<Waiting<Item, Result>>): Promise<void> {
    while (queue.length > 0) await sendAll(queue.splice(0, MOST_ITEMS));
    queues.delete(key);
  }

  return (key, item) =>
    new Promise((resolve, reject) => {
      const known = queues.get(key);
      const queue = known ?? [];
      queue.push({ item, resolve, reject });
      if (known) return;
      queues.set(key, queue);
      void drain(key, queue);
    });
}
