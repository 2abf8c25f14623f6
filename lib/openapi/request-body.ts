import type { Member, Operation, ValueType } from '../nodes/call/operation'
import { bodyTypeOf, essenceOf, FORM_TYPE, isRange, JSON_TYPE, MULTIPART_TYPE, preferredOf } from './media-types'
import type { Place } from './place'
import type { Reading } from './reading'
import { withCredentialMarked } from './security'
import { writingOf } from './writing'

type Body = NonNullable<Operation['body']>

export function readBody(reading: Reading, parameters: Place[]): Body | undefined {
  return reading.document.isSwagger ? readSwaggerBody(reading, parameters) : readRequestBody(reading)
}

function readRequestBody(reading: Reading): Body | undefined {
  const written = reading.operation.at('requestBody')
  if (!written.exists) return undefined
  const place = reading.document.follow(written)
  const content = place?.at('content')
  const mediaType =
    content &&
    choose(
      reading,
      content,
      content.members.map(({ key }) => key),
    )
  if (!place || !content || !mediaType) return { type: 'any', as: 'json', mediaType: JSON_TYPE, required: false }

  const media = reading.document.follow(content.at(mediaType)) ?? content.at(mediaType)
  const body = bodyOf(reading, place, media.at('schema'), mediaType)
  if (body.as !== 'form' && body.as !== 'multipart') return body
  const fields = body.fields?.map((field) => {
    const encoded = withEncoding(reading, field, media.at('encoding').at(field.name), body.as)
    return withCredentialMarked(reading, media.at('schema'), encoded, 'form')
  })
  return { ...body, fields }
}

function readSwaggerBody(reading: Reading, parameters: Place[]): Body | undefined {
  const { document, operation, types } = reading
  const consumes = operation.at('consumes').or(document.root.at('consumes'))
  const placedIn = (location: string): Place[] => parameters.filter((place) => place.at('in').text === location)
  const [whole, inForm] = [placedIn('body').at(-1), placedIn('formData')]
  if (whole) {
    for (const place of inForm) document.omit.part(place, 'An operation with a body cannot have form fields too.')
    return bodyOf(reading, whole, whole.at('schema'), choose(reading, consumes, consumes.texts) ?? JSON_TYPE)
  }
  if (inForm.length === 0) return undefined

  const fields = inForm.map((place) => {
    const type = types.of(place, 'multipart')
    const field = { ...type, name: place.at('name').text ?? '', required: place.at('required').flag || undefined }
    const writing = type.type === 'list' ? writingOf(reading, place, 'query') : {}
    return withCredentialMarked(reading, place, { ...field, ...writing }, 'form')
  })
  const offered = consumes.texts.map(essenceOf)
  const isMultipart = fields.some(holdsFiles) || (offered.includes(MULTIPART_TYPE) && !offered.includes(FORM_TYPE))
  const mediaType = isMultipart ? MULTIPART_TYPE : FORM_TYPE
  return {
    type: 'object',
    fields,
    as: bodyTypeOf(mediaType),
    mediaType,
    required: fields.some(({ required }) => required),
  }
}

function holdsFiles({ type, item }: ValueType): boolean {
  return type === 'file' || item?.type === 'file'
}

function choose({ document }: Reading, place: Place, mediaTypes: string[]): string | undefined {
  const chosen = preferredOf(mediaTypes)
  if (mediaTypes.length > 1) document.omit.part(place, `This body can be sent in several ways. Only ${chosen} is used.`)
  return chosen
}

function bodyOf({ document, types }: Reading, place: Place, schema: Place, offered: string): Body {
  const as = bodyTypeOf(offered)
  const type = types.of(schema, as === 'multipart' ? 'multipart' : 'request')
  const isStructured = type.type === 'object' || type.type === 'list'
  const terms = { description: place.at('description').help, required: place.at('required').flag ?? false }
  const mediaType = isRange(offered) ? undefined : offered

  if (types.isFile(schema)) return { ...terms, type: 'file', as: 'file', mediaType }
  if (as === 'json' || (isStructured && !mediaType)) {
    return { ...type, ...terms, as: 'json', mediaType: mediaType ?? JSON_TYPE }
  }
  if (as === 'form' || as === 'multipart') return { ...terms, type: 'object', fields: type.fields, as, mediaType }
  if (isStructured) document.omit.part(schema, `A body in ${offered} gets no form. It is given whole, as a ${as}.`)
  return { ...terms, type: as, as, mediaType }
}

/** Where no style is given, a field goes by its media type, which for an object is JSON. */
function withEncoding(reading: Reading, field: Member, encoding: Place, as: Body['as']): Member {
  if (encoding.at('headers').exists) reading.document.omit.part(encoding, 'A part is sent without headers of its own.')
  if (['style', 'explode', 'allowReserved'].some((keyword) => encoding.at(keyword).exists)) {
    return { ...field, ...writingOf(reading, encoding, 'query') }
  }
  const contentType = encoding.at('contentType').text
  if (as === 'multipart') return contentType && !isRange(contentType) ? { ...field, mediaType: contentType } : field
  if (field.type === 'list') return { ...field, style: 'form', explode: true }
  const isJson = contentType ? bodyTypeOf(contentType) === 'json' : field.type === 'object'
  return isJson ? { ...field, style: 'json', explode: false } : field
}
