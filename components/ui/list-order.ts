// Searching and sorting for lists that are all in memory.

const collator = new Intl.Collator('en', { numeric: true })

/** "Site 2" comes before "Site 10". */
export function byName(left: { name: string }, right: { name: string }): number {
  return collator.compare(left.name, right.name)
}

/** Those whose text holds every word of the search. */
export function withWords<Item>(items: Item[], search: string, textOf: (item: Item) => string): Item[] {
  const words = fold(search).split(/\s+/)
  return items.filter((item) => {
    const text = fold(textOf(item))
    return words.every((word) => text.includes(word))
  })
}

/** Without letter case and accents. */
function fold(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
}
