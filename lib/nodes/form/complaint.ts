// Whether a value fits its field, leaving aside the field's expressions.

import { z } from 'zod'
import { counted } from '../../counted'
import { numberToText } from '../../expression/decimal'
import { isNumeric, isObject, type Json, typeOf } from '../../value'
import { decimalsOf } from './numbers'
import { type Field, type FileValue, holdsList, mostOf } from './schema'

const isoDate = z.iso.date()
const isoMoment = z.iso.datetime({ offset: true })
const email = z.email()
const file = z.strictObject({ id: z.string(), name: z.string(), size: z.number(), type: z.string() })

export function isFileValue(value: unknown): value is FileValue {
  return file.safeParse(value).success
}

/** Continues the field's label. The cells of a row are not looked at. */
export function complaintAbout(field: Field, value: Json | undefined): string | undefined {
  if (value === undefined || value === null) {
    if (field.required) return 'is required'
    return field.type === 'lines' ? aboutList(field, []) : undefined
  }
  if (holdsList(field)) return aboutList(field, value)
  if (field.type === 'file') return aboutFile(field, value)
  if (field.type === 'boolean') return typeof value === 'boolean' ? undefined : mismatch('true or false', value)
  return field.type === 'number' || field.type === 'money' ? aboutNumber(field, value) : aboutText(field, value)
}

function aboutNumber({ min, max, currency }: Field, value: Json): string | undefined {
  if (!isNumeric(value)) return mismatch('a number', value)
  const most = currency ? decimalsOf(currency) : Infinity
  if ((numberToText(value).split('.')[1]?.length ?? 0) > most) {
    return most === 0 ? `must be a whole amount of ${currency}` : `must have at most ${most} decimals`
  }
  if (min !== undefined && value < min) return `must be at least ${min}`
  return max !== undefined && value > max ? `must be at most ${max}` : undefined
}

function aboutText({ type, required, options, minLength, maxLength }: Field, value: Json): string | undefined {
  if (typeof value !== 'string') return mismatch('text', value)
  if (required && value.trim() === '') return 'is required'
  if (type === 'date' && !isoDate.safeParse(value).success) return 'must be a date, written as YYYY-MM-DD'
  if (type === 'datetime' && !isoMoment.safeParse(value).success) {
    return 'must be a date and time with its offset, such as 2030-01-15T09:30:00+01:00'
  }
  if (type === 'email' && !email.safeParse(value).success) return 'must be an email address'
  if (type === 'person' && !email.safeParse(value).success) return 'must be a person, given by their email address'
  if (type === 'choice' && !options?.includes(value)) return `must be one of: ${options?.join(', ')}`
  if (maxLength !== undefined && countUpTo(maxLength + 1, value) > maxLength) {
    return `must have at most ${counted(maxLength, 'character')}`
  }
  const isShort = minLength !== undefined && value !== '' && countUpTo(minLength, value) < minLength
  return isShort ? `must have at least ${counted(minLength, 'character')}` : undefined
}

/** In code points, of which none is longer than two units. */
function countUpTo(most: number, text: string): number {
  return [...text.slice(0, 2 * most)].length
}

function aboutList(field: Field, list: Json): string | undefined {
  const { type, required, min = 0, options = [] } = field
  if (!Array.isArray(list)) return mismatch('a list', list)
  const noun = { lines: 'row', file: 'file' }[type as string] ?? 'choice'
  if (list.length === 0 && required) return 'is required'
  if (list.length < min && (list.length > 0 || type === 'lines')) return `must have at least ${counted(min, noun)}`
  if (list.length > mostOf(field)) return `must have at most ${counted(mostOf(field), noun)}`

  if (type === 'lines') return list.every(isObject) ? undefined : 'must be a list of objects'
  if (type === 'file') return list.map((item) => aboutFile(field, item)).find(Boolean)
  const offered = new Set<Json>(options)
  if (!list.every((item) => offered.has(item))) return `must be chosen from: ${options.join(', ')}`
  return new Set(list).size < list.length ? 'must not repeat a choice' : undefined
}

function aboutFile(field: Field, value: Json): string | undefined {
  return isFileValue(value) ? aboutFileName(field, value.name) : 'must be an uploaded file'
}

export function aboutFileName({ accept }: Field, name: string): string | undefined {
  const fits = !accept?.length || accept.some((ending) => name.toLowerCase().endsWith(ending))
  return fits ? undefined : `must be a file that ends in ${accept.join(', ')}`
}

function mismatch(expected: string, value: Json): string {
  return `must be ${expected} (${typeOf(value)} was given)`
}
