import { CallError } from '@/lib/queries/client'

export interface FormErrors {
  /** What to show beside this field. */
  of: (name: string) => string | undefined
  /** What belongs to no field on screen. */
  rest: string | undefined
}

/** Shares out a refusal among the fields with these names. None of it goes unshown. */
export function toFormErrors(error: Error | null, names: readonly string[]): FormErrors {
  const problems = (error instanceof CallError && error.body.fields) || []
  // "groups.2" is about the field "groups".
  const ownerOf = (path: string): string => path.split('.')[0] ?? path
  const allPlaced = problems.length > 0 && problems.every(({ field }) => names.includes(ownerOf(field)))
  return {
    of: (name) => problems.find(({ field }) => ownerOf(field) === name)?.message.replace(/^./, (a) => a.toUpperCase()),
    rest: allPlaced ? undefined : error?.message,
  }
}
