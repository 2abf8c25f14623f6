import { z } from 'zod'
import { limits } from '../../limits'
import { wholeNumberIn } from '../settings'

/** Keys with dots between them, such as `meta.next`. */
const place = z.string().trim().max(200)
const parameter = z.string().trim().min(1).max(200)
const sentIn = z.enum(['query', 'body']).default('query')

const common = {
  /** Where a page has its list. Left empty, the body is the list. */
  items: place.default(''),
  maxPages: wholeNumberIn(limits.pages),
}

export const pagingSchema = z.discriminatedUnion('by', [
  z.strictObject({ by: z.literal('link'), ...common }),
  z.strictObject({ by: z.literal('url'), ...common, next: place.min(1) }),
  z.strictObject({ by: z.literal('cursor'), ...common, next: place.min(1), parameter, in: sentIn }),
  z.strictObject({
    by: z.literal('page'),
    ...common,
    parameter: parameter.default('page'),
    in: sentIn,
    first: z.number().int().min(0).default(1),
  }),
])

export type Paging = z.infer<typeof pagingSchema>
