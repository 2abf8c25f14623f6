'use client'

import type { ReactNode } from 'react'
import { Loaded } from '@/components/ui/loaded'
import type { Field } from '@/lib/nodes/fields'
import { useRequestValues } from '@/lib/queries/request'
import { ValueList } from './value-list'

interface SubmittedValuesProps {
  request: string
  fields: Field[]
  /** When it changes, the values are read again. */
  edition?: string
}

export function SubmittedValues({ request, fields, edition }: SubmittedValuesProps): ReactNode {
  return (
    <Loaded query={useRequestValues(request, edition)}>
      {({ input }) => <ValueList value={input} fields={fields} />}
    </Loaded>
  )
}
