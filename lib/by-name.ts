const collator = new Intl.Collator('en', { numeric: true })

/** "Site 2" comes before "Site 10". */
export function byName(left: { name: string }, right: { name: string }): number {
  return collator.compare(left.name, right.name)
}
