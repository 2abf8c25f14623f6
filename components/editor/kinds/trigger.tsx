import { readAt } from '@/lib/workflow/setting-path'
import { FormFields } from '../settings/fields'
import { listOf, textOf } from '../settings/scope'
import type { KindView } from './view'

export const trigger: KindView = {
  group: 'Start and end',
  summary: ({ fields }) =>
    listOf(fields)
      .flatMap((field) => textOf(readAt(field, ['name'])) || [])
      .join(', ') || 'Takes any input',
  Form: () => <FormFields help="What the requester fills in. With no fields, any JSON object is taken." />,
}
