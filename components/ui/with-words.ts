// Searching a list that is all in memory.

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
