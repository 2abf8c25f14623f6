// How a parameter or a field of a form is written.
import type { Parameter, Writing } from '../nodes/call/operation'
import type { Place } from './place'
import type { Reading } from './reading'

type Location = Parameter['in']

const stylesIn: Record<Location, [usual: Writing['style'], ...others: Writing['style'][]]> = {
  path: ['simple', 'label', 'matrix'],
  query: ['form', 'spaceDelimited', 'pipeDelimited', 'deepObject'],
  header: ['simple'],
  cookie: ['form'],
}

const collectionFormats = new Map<string, Writing['style']>([
  ['ssv', 'spaceDelimited'],
  ['tsv', 'tabDelimited'],
  ['pipes', 'pipeDelimited'],
])

export function writingOf({ document }: Reading, place: Place, location: Location): Writing {
  const [usual] = stylesIn[location]
  if (document.isSwagger) {
    const format = place.at('collectionFormat').text ?? 'csv'
    return { style: collectionFormats.get(format) ?? usual, explode: format === 'multi' }
  }
  const written = place.at('style').text ?? usual
  const style = stylesIn[location].find((known) => known === written) ?? usual
  if (style !== written) {
    document.omit.part(place, `The style "${written}" is not used in a ${location}. This is written as "${usual}".`)
  }
  return {
    style,
    explode: place.at('explode').flag ?? style === 'form',
    allowReserved: (location === 'query' && place.at('allowReserved').flag) || undefined,
  }
}
