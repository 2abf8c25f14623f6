import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { duplicateWorkflowAction } from '@/lib/actions/workflows'
import { useChange } from '@/lib/queries/use-change'
import type { WorkflowSummary } from '@/lib/server/services/workflows/views'
import { nameOfCopy } from '@/lib/workflow/file'

interface DuplicateDialogProps {
  workflow: WorkflowSummary
  /** Brings the edits that are to be copied to the server. */
  save(): Promise<unknown>
  onClose(): void
}

export function DuplicateDialog({ workflow, save, onClose }: DuplicateDialogProps): ReactNode {
  const router = useRouter()
  const change = useChange(
    (read: ReadControl) =>
      save().then(
        () => duplicateWorkflowAction(workflow.key, { name: read('name'), key: read('key').trim() || undefined }),
        ({ message }: Error) => ({ ok: false as const, error: { code: 'unsaved', message } }),
      ),
    { onSuccess: ({ key }) => router.push(`/workflows/${key}`) },
  )
  return (
    <FormDialog
      title={`Duplicate "${workflow.name}"`}
      description="The copy gets the draft, and no versions or requests."
      submitLabel="Duplicate"
      change={change}
      fields={['name', 'key']}
      onClose={onClose}
    >
      {(errors) => (
        <>
          <Field label="Name" error={errors.of('name')}>
            <Input name="name" defaultValue={nameOfCopy(workflow.name)} autoComplete="off" required />
          </Field>
          <Field label="Key" help="Optional. Its name in URLs, which cannot be changed later." error={errors.of('key')}>
            <Input
              name="key"
              placeholder="Made from the name"
              autoComplete="off"
              spellCheck={false}
              className="font-mono placeholder:font-sans"
            />
          </Field>
        </>
      )}
    </FormDialog>
  )
}
