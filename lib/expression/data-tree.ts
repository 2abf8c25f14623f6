// The data at a node as a tree of references. Children are made only as they are asked for.
import { ANY, fieldOf, itemOf, keysOf, NUMBER, type Shape, typeOfShape } from './shape'
import { member } from './spelling'

export interface DataEntry {
  name: string
  /** The expression that reads it. */
  source: string
  shape: Shape
  /** The heading that it stands under. */
  group: string
  /** It stands for every item of a list, or for a field of them all. */
  each?: { list: string; path: string }
}

export const EVERY_ITEM = 'Of every item'
const ITEM = 'each'
const MOST_SEARCHED = 20_000

/** The loop's item, the steps from the nearest on, and then what every node can read. */
export function topEntries(roots: Shape, trigger: string | undefined): DataEntry[] {
  const root = (key: string, name: string): DataEntry[] => {
    const shape = fieldOf(roots, key)
    const isEmpty = key === 'vars' && shape?.fields?.size === 0
    return shape && !isEmpty ? [{ name, source: key, shape, group: name }] : []
  }
  const steps = fieldOf(roots, 'steps') ?? ANY
  const outputs = [...(steps.fields?.keys() ?? [])]
    .filter((id) => id !== trigger)
    .map((id) => {
      const shape = fieldOf(steps, id) ?? ANY
      return { name: shape.label ?? id, source: member('steps', id), shape, group: shape.label ?? id }
    })
  return [
    ...root('item', 'Loop item'),
    ...root('index', 'Loop position'),
    ...root('tick', 'Tick'),
    ...outputs,
    ...root('input', 'Form'),
    ...root('vars', 'Variables'),
    ...root('callbacks', 'Callback URLs'),
    ...root('request', 'Request'),
  ]
}

/** A list has its length, its items taken together, and then those of the sample one by one. */
export function* childrenOf(parent: DataEntry): Iterable<DataEntry> {
  const { shape, source, group, each } = parent
  const child = (key: string | number, name: string, inner: Shape): DataEntry => {
    if (!each) return { name, group, shape: inner, source: member(source, key) }
    const path = member(each.path, key)
    return { name, group, shape: inner, source: `${each.list}.map(${ITEM} => ${path})`, each: { ...each, path } }
  }
  if (typeOfShape(shape) !== 'list') {
    for (const key of keysOf(shape)) yield child(key, key, fieldOf(shape, key) ?? ANY)
    return
  }
  const length = Array.isArray(shape.sample) ? shape.sample.length : undefined
  yield child('length', 'length', { ...NUMBER, sample: length })
  if (!each && keysOf(itemOf(shape)).length > 0) {
    const all = { list: source, path: ITEM }
    yield { name: EVERY_ITEM, group, shape: itemOf(shape), source: `${source}.map(${ITEM} => ${ITEM})`, each: all }
  }
  for (let place = 0; place < (length || 1); place++) yield child(place, `[${place}]`, itemOf(shape, place))
}

/** The first entries that have every word in their reference or names. A list is searched by its first item. */
export function searchData(top: DataEntry[], search: string, most: number): DataEntry[] {
  const words = search.toLowerCase().split(/\s+/)
  const found: DataEntry[] = []
  let searched = 0

  function visit(entries: Iterable<DataEntry>): void {
    for (const entry of entries) {
      if (found.length >= most || ++searched > MOST_SEARCHED || (entry.name === '[1]' && entry.source.endsWith('[1]')))
        return
      const text = `${entry.source} ${entry.group} ${entry.shape.label ?? ''}`.toLowerCase()
      if (entry.each?.path !== ITEM && words.every((word) => text.includes(word))) found.push(entry)
      visit(childrenOf(entry))
    }
  }
  visit(top)
  return found
}
