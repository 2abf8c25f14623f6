import { Plus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { type ReactNode, useTransition } from 'react'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { saveModuleAction } from '@/lib/actions/modules'
import { useChange } from '@/lib/queries/use-change'

const STARTER_CODE = `export function greet(name: string): string {
  return 'Hello, ' + name
}
`

export function NewModuleDialog(): ReactNode {
  const router = useRouter()
  const [isOpening, startOpening] = useTransition()
  const create = useChange((read: ReadControl) => saveModuleAction(read('name').trim(), STARTER_CODE, 0), {
    onSuccess: ({ name }) => startOpening(() => router.push(`/modules/${name}`)),
  })
  const trigger = (
    <Button variant="primary" loading={isOpening}>
      <Plus />
      New module
    </Button>
  )
  return (
    <FormDialog
      title="New module"
      description="Scripts import it by its name, which cannot be changed later."
      submitLabel="Create module"
      change={create}
      fields={['name']}
      trigger={trigger}
    >
      {(errors) => (
        <Field label="Name" help="Small letters, digits, - and _." error={errors.of('name')}>
          <Input
            name="name"
            placeholder="pricing"
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            required
          />
        </Field>
      )}
    </FormDialog>
  )
}
