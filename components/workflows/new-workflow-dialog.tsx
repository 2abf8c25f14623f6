'use client'

import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ChoiceCards } from '@/components/ui/choice-cards'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { EXAMPLE, useCreateWorkflow } from './use-create-workflow'

const beginnings = [
  { value: 'blank', label: 'Blank', description: 'An empty canvas, to draw your own process on.' },
  {
    value: EXAMPLE.example,
    label: 'Purchase request example',
    description: 'A form, an approval by amount and a call to a practice supplier.',
  },
]

export function NewWorkflowDialog({ variant }: { variant: 'primary' | 'secondary' }): ReactNode {
  const { change, isBusy } = useCreateWorkflow((read: ReadControl) => ({
    name: read('name'),
    example: read('beginning') === EXAMPLE.example ? EXAMPLE.example : undefined,
  }))
  return (
    <FormDialog
      title="New workflow"
      description="It stays a draft until you publish it."
      submitLabel="Create workflow"
      change={change}
      fields={['name']}
      trigger={
        <Button variant={variant} loading={isBusy}>
          <Plus />
          New workflow
        </Button>
      }
    >
      {(errors) => (
        <>
          <Field label="Name" error={errors.of('name')}>
            <Input name="name" placeholder="Expense claim" autoComplete="off" required />
          </Field>
          <ChoiceCards legend="Start from" name="beginning" defaultValue="blank" options={beginnings} />
        </>
      )}
    </FormDialog>
  )
}
