'use client'

import { Plus } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { useCreateWorkflow } from './use-create-workflow'

export function NewWorkflowDialog({ variant }: { variant: 'primary' | 'secondary' }): ReactNode {
  const { change, isBusy } = useCreateWorkflow((read: ReadControl) => ({ name: read('name') }))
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
          <p className="text-muted-foreground">
            It begins as an empty canvas. You can also{' '}
            <Link href="/examples" className="rounded-sm text-link underline underline-offset-2">
              start from an example
            </Link>
            .
          </p>
        </>
      )}
    </FormDialog>
  )
}
