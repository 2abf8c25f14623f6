import type { Operation } from '../nodes/call/operation'
import { bodyTypeOf, isRange, preferredOf } from './media-types'
import type { Place } from './place'
import type { Reading } from './reading'

type Reply = Pick<Operation, 'accept' | 'reply'>

/** The first good reply that has a body. Any other fails the step, so nothing reads it. */
export function readReply(reading: Reading): Reply {
  const { document, operation } = reading
  const responses = operation.at('responses')
  const good = responses.members.filter(({ key }) => /^2(\d\d|XX)$/i.test(key))
  const candidates = (good.length > 0 ? good : [responses.at('default')]).flatMap((one) => document.follow(one) ?? [])

  if (document.isSwagger) {
    const schema = candidates.map((one) => one.at('schema')).find(({ exists }) => exists)
    const mediaType = preferredOf(operation.at('produces').or(document.root.at('produces')).texts)
    return replyOf(reading, schema, mediaType)
  }
  const content = candidates.map((one) => one.at('content')).find(({ members }) => members.length > 0)
  const mediaType = content && preferredOf(content.members.map(({ key }) => key))
  return mediaType ? replyOf(reading, document.follow(content.at(mediaType))?.at('schema'), mediaType) : {}
}

function replyOf({ types }: Reading, schema: Place | undefined, mediaType = '*/*'): Reply {
  const isOpen = mediaType.startsWith('*/*')
  const as = isOpen ? 'json' : bodyTypeOf(mediaType)
  const accept = isOpen || (as === 'json' && isRange(mediaType)) ? undefined : mediaType
  if (schema && types.isFile(schema)) return { accept, reply: { type: 'file' } }
  if (as === 'json') return { accept, reply: schema?.exists ? types.of(schema, 'reply') : undefined }
  return { accept, reply: { type: as === 'file' || as === 'multipart' ? 'file' : 'text' } }
}
