'use client'

import type { ReactNode } from 'react'
import { Loaded } from '@/components/ui/loaded'
import type { Field } from '@/lib/nodes/fields'
import { useRequestValues } from '@/lib/queries/request'
import { ValueList } from './value-list'

export function SubmittedValues({ request, fields }: { request: string; fields: Field[] }): ReactNode {
  return <Loaded query={useRequestValues(request)}>{({ input }) => <ValueList value={input} fields={fields} />}</Loaded>
}
