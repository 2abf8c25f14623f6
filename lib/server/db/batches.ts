import { setImmediate as breathe } from 'node:timers/promises'

/** SQLite writes on the server's own thread, so other work gets a turn between the batches. */
export async function inBatches<Item>(
  items: Item[],
  size: number,
  write: (batch: Item[]) => Promise<unknown>,
): Promise<void> {
  for (let start = 0; start < items.length; start += size) {
    await write(items.slice(start, start + size))
    await breathe()
  }
}
