import { z } from 'zod'
import type { Problem } from '../../../../checks'
import type { Field, FileValue } from '../../../../nodes/fields'
import { fieldsSchema } from '../../../../nodes/fields'
import type { Person } from '../../../../nodes/kind'
import type { RowProblem } from '../../../../sheet/sheet'
import type { Json } from '../../../../value'
import type { ErrorBody } from '../../../services/errors'

type Fit<Left, Right> = [Left, keyof Left] extends [Right, keyof Right] ? true : false
type Same<Left, Right> = Fit<Left, Right> | Fit<Right, Left> extends true ? unknown : 'differs from the view type'

/** Names the schema of a reply. It compiles only while the schema and the type that services give are the same. */
export function view<View>(id: string) {
  return <Schema extends z.ZodType>(schema: Schema & Same<z.output<Schema>, View>): Schema => schema.meta({ id })
}

export const text = z.string()
export const texts = z.array(text)
export const count = z.number().meta({ type: 'integer' })
export const flag = z.boolean()
export const time = z.string().meta({ format: 'date-time' })
export const anyJson = z.custom<Json>()

export function pageOf(item: z.ZodType): z.ZodType {
  return z.object({ items: z.array(item), next: text.nullable().describe('Pass it as `after` for the next page.') })
}

export const person = view<Person>('Person')(z.object({ id: text, email: text, name: text }))
export const fields = view<Field[]>('Form')(fieldsSchema)
/** One of a form's fields, which zod knows only as a list. */
export const field = z.custom<Field>().meta({ type: 'object', description: 'One field, as in a Form.' })
export const file = view<FileValue>('File')(z.object({ id: text, name: text, size: count, type: text }))

export const rowProblem = view<RowProblem>('RowProblem')(
  z.object({ row: count.describe('As a spreadsheet program shows it.'), column: text.optional(), message: text }),
)

export const problem = view<Problem>('Problem')(
  z.object({ code: text, node: text.nullable(), setting: text.optional(), message: text }),
)

export const refusal = view<ErrorBody>('Refusal')(
  z.object({
    code: text.describe('Stable, for programs.'),
    message: text.describe('Fit to show.'),
    problems: z.array(problem).optional().describe('Why publishing was refused.'),
    fields: z
      .array(z.object({ field: text, message: text }))
      .optional()
      .describe('Which inputs were refused.'),
    node: text.optional().describe('The sync block that refused a form.'),
    request: text.optional(),
    explanation: text.optional().describe('What a script in that block threw.'),
    retryAfterSeconds: count.optional(),
  }),
)
