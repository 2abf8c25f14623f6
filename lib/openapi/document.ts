// A description as it was parsed: which version it is, and where its references lead.
import { limits } from '../limits'
import { DescriptionError } from './error'
import { Omissions } from './omissions'
import { Place } from './place'

export class Document {
  readonly root: Place
  readonly isSwagger: boolean
  /** Such as "OpenAPI 3.1.0". */
  readonly format: string
  readonly omit = new Omissions()

  constructor(content: unknown) {
    this.root = new Place(content)
    const [openapi, swagger] = [this.root.at('openapi').text, this.root.at('swagger').text]
    this.isSwagger = openapi === undefined
    this.format = this.isSwagger ? 'Swagger 2.0' : `OpenAPI ${openapi?.slice(0, 20)}`
    const isKnown = this.isSwagger ? /^2(\.0)?$/.test(swagger ?? '') : /^3(\.[012](\..*)?)?$/.test(openapi ?? '')
    if (!isKnown) throw new DescriptionError(whyUnknown(this.root))
  }

  /** What a reference points to. Only this file is ever looked in. */
  target(reference: Place): Place | undefined {
    const address = reference.text ?? ''
    if (!address.startsWith('#')) {
      const file = address.split('#')[0]
      this.omit.part(reference, `The reference to ${file} is not followed. Bundle the description into one file.`)
      return undefined
    }
    const found = keysOf(address)?.reduce((place, key) => place.at(key), this.root)
    if (found?.exists) return found
    this.omit.part(reference, `The reference ${address} leads to nothing.`)
    return undefined
  }

  /** The place itself or, if it is a reference, where that ends. */
  follow(start: Place): Place | undefined {
    let place: Place | undefined = start
    for (let hops = 0; place?.at('$ref').exists; hops++) {
      if (hops === limits.description.nesting) {
        this.omit.part(start, 'These references go round in a circle.')
        return undefined
      }
      place = this.target(place.at('$ref'))
    }
    return place
  }
}

function keysOf(address: string): string[] | undefined {
  if (!address.startsWith('#/')) return undefined
  const keys = address.split('/').slice(1)
  return keys.map((key) => percentDecoded(key).replaceAll('~1', '/').replaceAll('~0', '~'))
}

/** Many writers leave a % in a name as it is. */
function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

function whyUnknown(root: Place): string {
  const version = root.at('openapi').or(root.at('swagger')).or(root.at('swaggerVersion'))
  if (version.text !== undefined) {
    return `The version at ${version.pointer} is ${version.text.slice(0, 20)}. OpenAPI 3.0 to 3.2 and Swagger 2.0 can be imported.`
  }
  if (root.at('item').exists && root.at('info').exists) {
    return 'This is a Postman collection. Convert it to OpenAPI first.'
  }
  return 'This is not an OpenAPI description: it has neither "openapi" nor "swagger" at its top level.'
}
