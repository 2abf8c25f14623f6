// Reads an OpenAPI 3 or Swagger 2 description into operations. It has the file's bytes, and no way to fetch anything.
import { limits } from '../limits'
import type { Auth } from '../nodes/call/connection'
import type { Operation } from '../nodes/call/operation'
import { formatBytes } from '../value'
import { Document } from './document'
import { DescriptionError } from './error'
import type { Omission } from './omissions'
import { declaredParameters, readParameters } from './parameters'
import { parseFile } from './parse'
import { type Found, findOperations, namerOf } from './paths'
import { readReply } from './reply'
import { readBody } from './request-body'
import { suggestAuth } from './security'
import { mainServer, pathUnder, serversOf } from './servers'

export { DescriptionError, type Omission }

export interface Description {
  /** Such as "OpenAPI 3.1.0". */
  format: string
  /** For a new connection. What the file does not say is empty, and its base URL may be only a path. */
  suggestion: { title: string; baseUrl: string; auth: Auth }
  operations: Operation[]
  leftOut: Omission[]
}

const TITLE_LENGTH = 120

/** `baseUrl` is that of the connection, which decides among the servers of a description that has several. */
export function readDescription(bytes: Uint8Array, baseUrl?: string): Description {
  const document = new Document(parseFile(bytes))
  const all = findOperations(document)
  const server = mainServer(all, baseUrl)
  const operations = readOperations(all, server)
  if (operations.length === 0) throw new DescriptionError(whyEmpty(document))

  const title = shortened(document.root.at('info').at('title').help) ?? ''
  const auth = suggestAuth(document, all, server)
  return {
    format: document.format,
    suggestion: { title, baseUrl: server, auth },
    operations,
    leftOut: document.omit.list(),
  }
}

function readOperations(all: Found[], server: string): Operation[] {
  const { operationBytes, storedBytes } = limits.description
  const idOf = namerOf(all)
  const operations = new Map<string, Operation>()
  let size = 0
  for (const found of all) {
    const leaveOut = (reason: string): void => found.document.omit.whole(found.operation, reason)
    const [id, path] = [idOf(found), pathUnder(server, found)]
    if (path === undefined) {
      leaveOut(`This is served at ${serversOf(found)[0]}. Import the file into a connection with that base URL.`)
      continue
    }
    const text = JSON.stringify({ id, path, ...readOperation(found) })
    if (operations.has(id)) leaveOut('Another operation has the same method and path.')
    else if (text.length > operationBytes) leaveOut(`This operation takes more than ${formatBytes(operationBytes)}.`)
    else {
      // Read back, it has no keys that are undefined.
      operations.set(id, JSON.parse(text))
      size += text.length
    }
    if (size > storedBytes) {
      throw new DescriptionError(
        `The operations take more than ${formatBytes(storedBytes)}. Leave some out of the file.`,
      )
    }
  }
  return [...operations.values()]
}

function readOperation(found: Found): Omit<Operation, 'id' | 'path'> {
  const { document, operation, method } = found
  const declared = declaredParameters(found)
  const body = readBody(found, declared)
  const takesBody = method !== 'GET' && method !== 'HEAD'
  if (body && !takesBody) document.omit.part(operation, `A body cannot be sent with ${method}.`)
  const description = operation.at('description').help
  const summary = shortened(operation.at('summary').help ?? description?.split(/(?<=\.) /)[0]) ?? ''
  return {
    summary,
    description: description === summary ? undefined : description,
    group: shortened(operation.at('tags').items[0]?.help),
    isDeprecated: operation.at('deprecated').flag || undefined,
    method,
    parameters: readParameters(found, declared),
    body: takesBody ? body : undefined,
    ...readReply(found),
  }
}

function shortened(text: string | undefined): string | undefined {
  return text && text.length > TITLE_LENGTH ? `${text.slice(0, TITLE_LENGTH - 1)}…`.toWellFormed() : text
}

function whyEmpty({ omit }: Document): string {
  const causes = omit.list().slice(0, 3)
  const listed = causes.map(({ reason, places }) => ` At ${places[0]}: ${reason}`)
  return `The description has no operation to import under #/paths.${listed.join('')}`
}
