// How a service wants callers to prove who they are.
import type { Auth } from '../nodes/call/connection'
import type { Member } from '../nodes/call/operation'
import type { Document } from './document'
import type { Place } from './place'
import type { Reading } from './reading'

const CREDENTIAL_NAME = /^(x[-_])?((access|auth|oauth|api)[-_]?)?(token|key)$/i
const CREDENTIAL_HELP = /^(an? |the |your )?((authentication|authorization|auth|oauth|access) token|api (key|token))/i
/** More than these are a menu to choose from. To ask for them all would ask for too much. */
const MOST_SCOPES = 4

function schemesOf(document: Document): Place {
  const { root } = document
  return document.isSwagger ? root.at('securityDefinitions') : root.at('components').at('securitySchemes')
}

/** Any one of them will do. Each names the schemes that it needs together. */
function requirementsOf({ document, operation }: Reading): Place[] {
  return operation.at('security').or(document.root.at('security')).items
}

/** Some descriptions list the credential as a parameter too. It stays on offer, in case it is something else. */
export function withCredentialMarked<Field extends Member>(
  reading: Reading,
  place: Place,
  field: Field,
  location: string,
): Field {
  const { document } = reading
  const needed = requirementsOf(reading).flatMap(({ members }) => members)
  const isKey = needed.some(({ key }) => {
    const scheme = document.follow(schemesOf(document).at(key))
    return scheme?.at('in').text === location && scheme.at('name').text?.toLowerCase() === field.name.toLowerCase()
  })
  const soundsLikeOne =
    needed.length > 0 && CREDENTIAL_NAME.test(field.name) && CREDENTIAL_HELP.test(field.description ?? '')
  if (!isKey && !soundsLikeOne) return field
  document.omit.part(place, `"${field.name}" is not asked for, since the connection supplies the credential.`)
  return { ...field, required: undefined, isSupplied: true }
}

/** Of the schemes that a connection can use, the one that most operations take. */
export function suggestAuth(document: Document, readings: Reading[], baseUrl: string): Auth {
  const requirements = readings.flatMap(requirementsOf)
  for (const requirement of requirements.filter(({ members }) => members.length > 1)) {
    document.omit.part(requirement, 'This asks for several credentials at once, and a connection holds one.')
  }
  const uses = requirements.flatMap(({ members }) => members)
  const offers = schemesOf(document).members.flatMap((written) => {
    const scheme = document.follow(written)
    const own = uses.filter(({ key }) => key === written.key)
    const auth = scheme && authOf(scheme, [...new Set(own.flatMap(({ texts }) => texts))], baseUrl)
    if (scheme && !auth) document.omit.part(scheme, `A connection cannot be set up from the scheme "${written.key}".`)
    return auth ? [{ auth, count: own.length }] : []
  })
  return offers.sort((one, other) => other.count - one.count)[0]?.auth ?? { type: 'none' }
}

function authOf(scheme: Place, scopes: string[], baseUrl: string): Auth | undefined {
  const type = scheme.at('type').text
  const kind = type === 'http' ? scheme.at('scheme').text?.toLowerCase() : type
  if (kind === 'basic' || kind === 'bearer') return { type: kind }
  if (kind === 'oauth2') return oauthOf(scheme, scopes, baseUrl)
  const [location, name] = [scheme.at('in').text, scheme.at('name').text]
  const isKey = kind === 'apiKey' && name && (location === 'header' || location === 'query')
  return isKey ? { type: 'api_key', in: location, name } : undefined
}

function oauthOf(scheme: Place, scopes: string[], baseUrl: string): Auth | undefined {
  const flowOf = (name: string, swaggerName: string): Place =>
    scheme.at('flow').text === swaggerName ? scheme : scheme.at('flows').at(name)
  const [client, code] = [flowOf('clientCredentials', 'application'), flowOf('authorizationCode', 'accessCode')]
  const flow = client.or(code)
  if (!flow.exists) return undefined
  const urlAt = (key: string): string => {
    const url = flow.at(key).text ?? ''
    return url && URL.canParse(url, `${baseUrl}/`) ? new URL(url, `${baseUrl}/`).href : url
  }
  const common = {
    tokenUrl: urlAt('tokenUrl'),
    clientId: '',
    scope: (scopes.length <= MOST_SCOPES && scopes.join(' ')) || undefined,
    clientAuth: 'basic' as const,
    parameters: {},
  }
  if (client.exists) return { type: 'oauth_client', ...common }
  return { type: 'oauth_code', ...common, authorizeUrl: urlAt('authorizationUrl') }
}
